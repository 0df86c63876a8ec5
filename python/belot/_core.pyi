"""The private Rust extension. It takes and returns small integers and bit masks.

A card is `8 * suit + rank`, with suits `CDHS` and ranks `789TJQKA`; a set of cards is a 32-bit
mask. Seats 0 to 3 are `SENW`, the order of play, so `seat % 2` is the team: 0 for North-South.
Strains 0 to 5 are `C D H S NT AT`. A sequence of cards is `bytes`, a number a card. Only the
calls that take or give arrays load NumPy. An impossible argument raises `ValueError`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, Self, TypeAlias, TypedDict, TypeVar, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "BELOT",
    "MATRIX_LIMIT",
    "NETWORKS",
    "NO_MARGIN",
    "NUMBER_BITS",
    "OBSERVATION_PARTS",
    "OBSERVATION_VERSION",
    "RELEASE_BUILD",
    "WEIGHT_BITS",
    "WIDTH",
    "Adviser",
    "Breakdown",
    "Decisions",
    "Episodes",
    "EquityTable",
    "Evaluation",
    "Examples",
    "InfoSet",
    "Knowledge",
    "Outcome",
    "PatternSampler",
    "Player",
    "Position",
    "RoundResults",
    "Sampler",
    "Samples",
    "Scoring",
    "Stages",
    "TrainingData",
    "batch_tables",
    "batch_values",
    "batch_written",
    "belot_cards",
    "best_declarations",
    "capot_bonus",
    "card_points",
    "card_ranking",
    "declaration_kind",
    "declaration_value",
    "declared_points",
    "duel",
    "first_bad_row",
    "instruction_set",
    "observation",
    "play_deals",
    "random_deal",
    "random_deals",
    "random_word",
    "resolve_announcement",
    "row_card_values",
    "row_values",
    "self_play",
    "settle_declarations",
    "sharing_order",
    "table",
    "trick_points",
]

_Key = TypeVar("_Key")
_Duty: TypeAlias = Literal["free", "follow", "raise", "trump", "over-trump"]
_Announcement: TypeAlias = tuple[Sequence[int], Sequence[int]]  # masks shown, kinds only heard
_Hands: TypeAlias = tuple[int, ...]  # a mask for each seat
_Pair: TypeAlias = tuple[int, int]
_Rows: TypeAlias = tuple[NDArray[np.uint32], NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int8]]
"""Positions: their hands, strains, leaders, and played cards padded with -1."""
_Goal: TypeAlias = Literal["margin", "makes", "capot", "score"]
"""`makes` and `capot` give 1 if the declarers can force it, and `score` the written difference."""
_Heard: TypeAlias = tuple[Sequence[_Announcement | None], int]
"""What each seat declared (`None`: all that it can), and the cards played without a belot."""
_Wildcards: TypeAlias = Sequence[Sequence[int]]
"""For each seat and suit, how many cards it must hold that no hand names."""
_Patterns: TypeAlias = tuple[_Hands, _Wildcards]

BELOT: int
NO_MARGIN: int
OBSERVATION_PARTS: list[tuple[str, int]]
OBSERVATION_VERSION: int
RELEASE_BUILD: bool
NETWORKS: list[tuple[str, int, int]]
"""Each network's name, input rows and outputs for a suit."""
WIDTH: int
NUMBER_BITS: int
WEIGHT_BITS: int
MATRIX_LIMIT: int

class _Rules(Protocol):
    """What the core reads from a `belot.Rules`."""

    last_trick: int
    no_trumps_doubles_capot: bool
    fours_cancel_runs: bool
    longer_hundred_wins: bool
    rounds_up: Literal["more", "fewer"]
    contra_multiplies_capot: bool
    capot_cancels_contra: bool
    win_on_capot: bool
    target: int

@final
class Scoring:
    """How a deal will be written. With `totals`, the teams play for the match first."""

    def __new__(
        cls,
        declarers: int,
        multiplier: int,
        rules: _Rules,
        hanging: int = 0,
        totals: _Pair | None = None,
    ) -> Self: ...
    def written(self, strain: int, points: _Pair, capot_bonus: int) -> _Pair:
        """What the solver takes each team to write. `capot_bonus` is 0 if there was no capot."""

@final
class Breakdown:
    """Each team's points by source."""

    cards: _Pair
    last_trick: _Pair
    belots: _Pair
    declarations: _Pair
    capot: _Pair

@final
class Outcome:
    """How a deal ends along `best_line`, and the team that takes all eight tricks, if one does."""

    points: _Pair
    capot: int | None

@final
class Position:
    """A position in the play. Hands of fewer than eight cards make an ending, with no capot."""

    def __new__(
        cls,
        hands: _Hands,
        strain: int,
        leader: int,
        rules: _Rules,
        declared: _Pair = ...,
        quiet_belots: int = 0,
    ) -> Self:
        """`declared` is the points for runs and fours; no card of `quiet_belots` makes a belot."""

    def play(self, card: int) -> Position: ...
    def play_all(self, cards: bytes) -> Position: ...
    @property
    def hands(self) -> _Hands: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def legal(self) -> int: ...
    @property
    def duty(self) -> _Duty:
        """The rule that narrows the hand on turn down to `legal`."""

    @property
    def is_over(self) -> bool: ...
    @property
    def played(self) -> bytes: ...
    @property
    def tricks(self) -> list[tuple[int, bytes, int, int]]:
        """Leader, cards, winner so far and card points of each trick, an unfinished one too."""

    @property
    def belots(self) -> list[tuple[int, int]]:
        """Each belot announced so far: the seat, and the card that it came with."""

    @property
    def points(self) -> _Pair:
        """Everything so far: cards, last trick, belots, declarations and capot."""

    @property
    def breakdown(self) -> Breakdown: ...
    @property
    def capot(self) -> int | None:
        """The team that took all eight tricks."""

    def margin(self) -> int: ...
    def margin_and_nodes(self) -> tuple[int, int]: ...
    def card_values(self, keys: tuple[_Key, ...], scoring: Scoring | None) -> dict[_Key, int]:
        """Each legal card's margin, or with a scoring its written difference, under `keys[card]`.

        The best for the seat on turn comes first, and equal differences go by the margin.
        """

    def outcome(self, scoring: Scoring, margin: int | None = None) -> Outcome:
        """How `best_line` ends. Given the position's margin, it seldom needs a search."""

    def card_outcomes(self, scoring: Scoring | None = None) -> list[Outcome]:
        """The outcome after each legal card, lowest first."""

    def reaches(self, margin: int) -> bool:
        """Whether North-South can force at least this margin. One probe."""

    def best_line(self, scoring: Scoring | None = None) -> bytes:
        """With a scoring: best for the match, then for the written difference, then the margin."""

    def claim(self, seat: int) -> tuple[bool, Position]:
        """Whether the seat's team can take every trick left, and a line to the end or the loss."""

@final
class Knowledge:
    """Card play as one seat has seen it, and what that says about the other hands."""

    def __new__(cls, seat: int, hand: int, strain: int, leader: int) -> Self: ...
    def play(self, card: int) -> Knowledge: ...
    def play_all(self, cards: bytes) -> Knowledge: ...
    def with_shown(self, shown: _Hands) -> Knowledge:
        """Adds the cards that each seat has announced. A false claim leaves nothing possible."""

    @property
    def turn(self) -> int | None: ...
    @property
    def legal(self) -> int:
        """The seat's own legal cards; none when it is not on turn."""

    @property
    def duty(self) -> _Duty | None: ...
    @property
    def played(self) -> bytes: ...
    @property
    def tricks(self) -> list[tuple[int, bytes, int, int]]: ...
    @property
    def played_by(self) -> _Hands: ...
    @property
    def possible(self) -> _Hands:
        """The cards that each seat may still hold."""

    @property
    def could_announce(self) -> _Hands:
        """The kings and queens that came with a belot, if their seat had one and said so."""

    def denial(self, seat: int, card: int) -> tuple[int, _Duty] | None:
        """The play that showed the seat not to hold the card: its place, and the duty in force."""

@final
class Sampler:
    """The whole deals in which each seat has its fixed cards, and otherwise only possible ones."""

    def __new__(cls, fixed: Sequence[int], possible: Sequence[int]) -> Self: ...
    @staticmethod
    def with_announcements(
        fixed: _Hands, possible: _Hands, announcements: Sequence[_Announcement]
    ) -> Sampler:
        """Only the deals in which each seat could have made its announcement."""

    @property
    def count(self) -> int: ...
    def draw(self, seed: int, start: int, count: int) -> list[_Hands]:
        """Deals `start` to `start + count` of a seed's sequence, each drawn uniformly."""

    def draw_array(self, seed: int, start: int, count: int) -> NDArray[np.uint32]:
        """The same deals in the shape (count, 4)."""

    def all(self) -> NDArray[np.uint32]:
        """Every deal once, in a fixed order and the shape (count, 4). The limit is 2**25 deals."""

    def listed(self, most: int) -> tuple[NDArray[np.uint32], NDArray[np.float64]] | None:
        """The same with a weight of 1 for each; `None` for more than `most`."""

@final
class PatternSampler:
    """The deals that fit hand patterns, and in which the cards played are legal."""

    @staticmethod
    def of(row: _Patterns, strain: int, leader: int, played: bytes) -> PatternSampler | None:
        """`None` if the cards played leave no deal."""

    def listed(self, most: int) -> tuple[NDArray[np.uint32], NDArray[np.float64]] | None:
        """Every deal once, and the number of ways to deal each; `None` for more than `most`."""

    def draw_array(self, seed: int, start: int, count: int) -> NDArray[np.uint32]:
        """Deals `start` to `start + count` of a seed's sequence, drawn by those weights."""

def capot_bonus(strain: int, rules: _Rules) -> int:
    """The points for taking all eight tricks."""

def trick_points(strain: int, rules: _Rules) -> int:
    """The points of all the cards and the last trick."""

def card_points(cards: int, strain: int) -> int:
    """What the cards count in the strain."""

def belot_cards() -> list[int]:
    """The king and queen of each suit."""

def best_declarations(hand: int, rules: _Rules | None) -> list[int]:
    """The runs and fours that a hand declares by default, as masks, strongest first."""

def declaration_kind(cards: int) -> int:
    """The kind of a run or four: 0 to 5 for tierce, fifty, hundred, four, nines and jacks."""

def resolve_announcement(announcement: _Announcement, hand: int, rules: _Rules) -> list[int] | None:
    """The strongest declarations of the hand that match an announcement; `None` if none do."""

def declaration_value(cards: int) -> int:
    """The points of one run or four; 0 if the cards are neither."""

def settle_declarations(
    ns: Sequence[int], ew: Sequence[int], rules: _Rules
) -> tuple[list[int], list[int]]:
    """Of each team's declarations, those that score."""

def declared_points(hands: _Hands, strain: int, rules: _Rules) -> _Pair:
    """The points for runs and fours when every seat declares all that it can."""

def random_word(seed: int, stream: int) -> int:
    """64 random bits that depend on two 64-bit arguments alone; it derives seeds from seeds."""

def random_deal(
    seed: int, number: int, fixed: _Hands, wildcards: _Wildcards | None = None
) -> _Hands:
    """One deal of a seed's sequence, around the `fixed` cards."""

def random_deals(
    seed: int, start: int, count: int, hands: _Patterns, threads: int
) -> NDArray[np.uint32]:
    """Deals `start` to `start + count` of the same sequence, in the shape (count, 4)."""

def table(hands: _Hands, leader: int, strains: bytes, rules: _Rules, threads: int) -> list[Outcome]:
    """The outcome in each of the strains, when every seat declares all that it can."""

def batch_tables(
    deals: NDArray[np.uint32], strains: bytes, rules: _Rules, threads: int
) -> NDArray[np.int32]:
    """The outcomes of `table` for each row of `deals`, which is four hands and a leader.

    An outcome is a row: each team's points, and the team that has a capot, or -1.
    """

def batch_written(
    deals: NDArray[np.uint32],
    strains: bytes,
    margins: NDArray[np.int32],
    rules: _Rules,
    threads: int,
) -> NDArray[np.int32]:
    """A row for each of those outcomes, given its margin, with best play for the undoubled score.

    It is what each team writes if North-South declare, and then the same if East-West do.
    """

def batch_values(
    positions: Sequence[Position], goal: _Goal, scorings: Sequence[Scoring], threads: int
) -> NDArray[np.int32]:
    """The value of each position. Any goal but the margin needs one scoring, or one for each."""

def first_bad_row(arrays: _Rows, threads: int) -> int | None:
    """The first row that is not a whole deal with legal play and a card still to come."""

def row_values(
    arrays: _Rows,
    rules: _Rules,
    goal: _Goal,
    scorings: Sequence[Scoring],
    heard: _Heard | None,
    threads: int,
) -> NDArray[np.int32]:
    """`batch_values` for rows. Those with the same suit lengths share their proofs."""

def row_card_values(
    arrays: _Rows,
    rules: _Rules,
    goal: _Goal,
    scorings: Sequence[Scoring],
    heard: _Heard | None,
    threads: int,
) -> NDArray[np.int16]:
    """The same after each of the 32 cards; `NO_MARGIN` for one that may not be played."""

def sharing_order(masks: NDArray[np.uint32], strain: int) -> NDArray[np.intp]:
    """An order of deals that keeps together those that can share proofs."""

def instruction_set() -> str:
    """The search's code path on this processor; `BELOT_PORTABLE=1` forces `"portable"`."""

@final
class RoundResults:
    """How rounds ended: a row for each, and a column for each team. One thrown in has zeros."""

    @property
    def points(self) -> NDArray[np.int32]: ...
    @property
    def capots(self) -> NDArray[np.bool_]: ...
    def written(self, rules: _Rules, hanging: int = 0) -> NDArray[np.int32]:
        """What each team writes."""

@final
class Player:
    """The four networks, and the auction's rules."""

    def __new__(cls, weights: Mapping[str, NDArray[np.int16]], stages: NDArray[np.int16]) -> Self:
        """A row of `stages` has the seat on turn, the standing strain, declarer and multiplier, and
        the row that each call leads to; -1 is none. The first four are the seats' openings.
        """

@final
class Stages:
    """The auction's rules alone, from the table that `Player` takes. It is never freed."""

    def __new__(cls, table: NDArray[np.int16]) -> Self: ...

def play_deals(
    player: Player, info_set: InfoSet, masks: NDArray[np.uint32], first_cards: bytes, threads: int
) -> RoundResults:
    """How the networks finish each deal, from the information set and then `first_cards`."""

def observation(stages: Stages, info_set: InfoSet) -> NDArray[np.float32]:
    """A row of `OBSERVATION_PARTS`."""

@final
class Episodes:
    """Rounds that are dealt again as they end. An action is a card, or 32 more than a call."""

    def __new__(
        cls, stages: Stages, count: int, seed: int, rules: _Rules, shows_declared_cards: bool
    ) -> Self: ...
    @property
    def observations(self) -> NDArray[np.float32]: ...
    @property
    def action_masks(self) -> NDArray[np.bool_]: ...
    @property
    def turns(self) -> NDArray[np.int64]: ...
    def step(self, actions: bytes) -> tuple[NDArray[np.bool_], RoundResults]:
        """Which rounds ended, and how. A bad action raises `ValueError(row)`."""

    def save(self) -> list[tuple[int, bytes]]:
        """For each round, the generator's state before the deal and the actions since."""

    def restore(self, rows: Sequence[tuple[int, bytes]]) -> Episodes:
        """The rounds that `save` described, under the rules of these rounds."""

    def history(self, row: int) -> tuple[int, _Hands, _Hands, bytes]:
        """A round's leader, bidding hands, full hands and actions so far."""

@final
class Samples:
    """Weighted deals, each with the five cards of the auction and a style for each other seat."""

    @property
    def hands(self) -> NDArray[np.uint32]: ...
    @property
    def weights(self) -> NDArray[np.float64]: ...
    def __len__(self) -> int: ...
    def __add__(self, other: Samples, /) -> Samples: ...
    def __radd__(self, other: Samples, /) -> Samples: ...
    def take(self, rows: Sequence[int]) -> Samples: ...

@final
class InfoSet:
    """All that one seat has seen and heard of a round."""

    def __new__(
        cls,
        seat: int,
        hand: int,
        leader: int,
        calls: bytes,
        played: bytes,
        announcements: Sequence[_Announcement],
        belots: int,
        rules: _Rules,
        shows_declared_cards: bool,
        needs: _Pair | None,
        hanging: int,
    ) -> Self:
        """`needs` is what each team still needs to win, and `belots` the cards that had one."""

    def heuristic_move(self, stages: Stages, possible: _Hands | None) -> int:
        """The `heuristic` bot's move. In play it takes the cards that each seat may hold."""

@final
class Adviser:
    """The networks applied to one seat's view. A move is the number of a call or of a card."""

    def __new__(cls, player: Player, info_set: InfoSet) -> Self: ...
    def ratings(self) -> list[tuple[int, float]]:
        """Each natural call or conventional card but a gift, with its value in written points."""

    def draw(
        self, seed: int, pool: int, count: int, weighted: bool, assumed: _Hands, threads: int
    ) -> Samples:
        """`count` deals out of `pool` in which seats hold their `assumed` cards."""

    def weigh(self, masks: NDArray[np.uint32], weighted: bool, threads: int) -> Samples:
        """These deals of a view in play, each with its likelihood."""

@final
class EquityTable:
    """The chance of a match, by whether a team leads, the points it needs, and the other's."""

    def __new__(cls, chances: NDArray[np.float32]) -> Self: ...

@type_check_only
class _Summary(TypedDict):
    """See `Summary` in `src/advice/ranking.rs`. It also has the other fields of `Option`."""

    number: int
    value: list[float]
    cost: list[float]
    wins: float
    wins_cost: list[float]
    is_natural: bool

@type_check_only
class _Explanation(TypedDict):
    """See `Explanation` in `src/advice/reason.rs`."""

    loses: float
    gains: float
    fives: list[int]
    hands: list[int]
    lines: list[tuple[bytes, bytes]]
    dominated_by: int | None
    takes_trick: bool | None
    costs_the_match: bool
    condition: tuple[int, bool, int] | None
    chance: float
    loss: float
    is_constant: bool
    is_ruffed: bool
    is_made: bool | None

@final
class Evaluation:
    """The results of a view's moves over a growing number of deals. `scoring` gives the rules."""

    def __new__(
        cls,
        adviser: Adviser,
        table: EquityTable,
        scoring: Scoring,
        moves: bytes,
        seeks_best: bool,
        uses_ratings: bool,
    ) -> Self: ...
    def add_samples(self, samples: Samples, is_open: bool, threads: int) -> None:
        """With `is_open`, the solver plays every card."""

    def add_every_deal(self, deals: Samples, threads: int) -> None: ...
    @property
    def deals(self) -> int: ...
    @property
    def is_exact(self) -> bool: ...
    @property
    def is_settled(self) -> bool:
        """Whether more deals could change nothing."""

    def best(self) -> int: ...
    def summaries(self) -> list[_Summary]:
        """The results of each move, best first."""

    def loss(self, number: int) -> list[float]:
        """What a move costs in written points, and the two ends of the interval."""

    def explain(self, numbers: bytes) -> list[_Explanation]: ...
    def holders(self) -> list[list[float]]:
        """For each card, each seat's chance of having been dealt it."""

# The next five names exist only in a build with the Cargo feature `training`, as `dev` makes.
@final
class Decisions:
    """Self-play decisions. The arrays after `suit_features` have a row for each move tried."""

    inputs: NDArray[np.uint16]
    """For each decision, `suit_features` input rows for each suit, and then the shared ones."""
    suit_features: int
    decision: NDArray[np.uintp]
    moves: NDArray[np.uint8]
    values: NDArray[np.float64]

@final
class Examples:
    """Inputs as in `Decisions`, each with a class for each output, or -1 to ignore it."""

    inputs: NDArray[np.uint16]
    suit_features: int
    labels: NDArray[np.int8]

@final
class TrainingData:
    """What each network can learn from some rounds."""

    cards: Decisions
    calls: Decisions
    holders: Examples
    callers: Examples

def self_play(
    player: Player,
    table: EquityTable,
    scoring: Scoring,
    rules: _Rules,
    shows_declared_cards: bool,
    match_score: NDArray[np.int32],
    seed: int,
    card_temperature: float,
    call_temperature: float,
    forced_openings: float,
    threads: int,
) -> TrainingData:
    """A round for each row of `match_score`: two needs and the hanging points (-1: no match)."""

def duel(
    players: Sequence[Player],
    rules: _Rules,
    seed: int,
    rounds: int,
    threads: int,
    partners: int | None = None,
) -> RoundResults:
    """Rounds between North-South's player and East-West's, with South on lead.

    With `partners`, one seat of each team goes to a player of the style with that number.
    """

def card_ranking(strain: int) -> list[tuple[int, int]]:
    """For each card, its points and the cards that take a trick from it."""
