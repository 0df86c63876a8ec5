"""Advice on a call or a card, from what one seat knows."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Self

from belot import Call, Strain, _core, arguments
from belot.advice.evaluate import MAX_SAMPLES, evaluate, fixed, move_of, timed
from belot.advice.explanations import Explanation, explanations_of
from belot.arguments import check_count, check_flag, check_seed, check_threads
from belot.cards.card import CARDS, Card
from belot.cards.seats import SEATS, SeatMap, by_seat
from belot.errors import BelotError, IllegalMoveError, listed
from belot.game.view import View, moves_to_choose_from
from belot.optional import DataFrame, data_frame
from belot.progress import progress_bar
from belot.solver.sampling import Condition, Constraints, SomeHands
from belot.values import FrozenMap, Recipe, Shown, Value, assemble, given, public

DEFAULT_SAMPLES = 200
# The variance of a rollout is highest early in the round.
_SAMPLES_FOR_A_CALL, _SAMPLES_IN_EARLY_TRICKS = 1000, {0: 750, 1: 400, 2: 300}


@public
@dataclass(frozen=True, slots=True)
class Option:
    """The results of one call or card over the samples. "The team" is that of the seat on turn.

    Attributes:
        move: The call or the card.
        value: The expected written difference: what the team writes less the other team.
        low: The lower end of the 95% interval of `value`.
        high: Its upper end.
        cost: How much more the best option is worth. It is below zero for a move that scores more
            points but wins fewer matches, or that is a bluff, a swindle or unconventional.
        cost_low: The lower end of the 95% interval of `cost`. Both options use the same deals, so
            it is narrower than their own intervals suggest. Above zero, the move is clearly worse.
        cost_high: Its upper end.
        made: The chance that the declarers, whoever they turn out to be, make their contract.
        inside: The chance that they go inside.
        capot: The chance that either team takes every trick.
        samples: The number of deals that the move was tried on.
        declares: The chance that the team ends up declaring.
        makes: The chance that it declares and makes its contract.
        defeats: The chance that the other team declares and goes inside.
        own_capot: The chance that the team takes every trick.
        wins: The chance that the team wins the match; `None` if the view has no totals.
        wins_cost: How much likelier the best option is to win the match.
        wins_cost_low: The lower end of the 95% interval of `wins_cost`.
        wins_cost_high: Its upper end.
        is_natural: False for a bid that promises cards that the hand lacks. The other seats believe
            it in every sample, which overrates it, so it is never the best option.
        is_dominated: Whether another card is proved to be at least as good with open cards in every
            deal that fits. Such a card is never the best option.
    """

    move: Call | Card
    value: float
    low: float
    high: float
    cost: float
    cost_low: float
    cost_high: float
    made: float
    inside: float
    capot: float
    samples: int
    declares: float | None = None
    makes: float | None = None
    defeats: float | None = None
    own_capot: float | None = None
    wins: float | None = None
    wins_cost: float | None = None
    wins_cost_low: float | None = None
    wins_cost_high: float | None = None
    is_natural: bool = True
    is_dominated: bool = False

    @property
    def is_swindle(self) -> bool:
        """Whether the card is dominated, and outscores the best only as the opponents may slip."""
        return self.is_dominated and self.cost < 0 and (self.wins_cost or 0) <= 0


class _Holders(FrozenMap[Card, SeatMap[float]]):
    _to_key = Card


class Advice(Shown, Value):
    """Every legal move with its value. `advice["JH"]` is one option, and iterating gives them all.

    Attributes:
        view: What the seat knew.
        options: An `Option` for each legal move, best first.
        holders: For each card that the seat has not seen, each seat's chance of being dealt it:
            `advice.holders["9H"]["E"]`.
        is_exact: Whether every deal that fits was weighed and solved, so that no seed matters.
        shows_bluffs: Whether the printed and drawn forms have rows for the bluffs in `options`.
        supposed: The cards given with `hands`, in the form of `Deal.masks`.
    """

    view: View
    options: tuple[Option, ...]
    holders: FrozenMap[Card, SeatMap[float]]
    is_exact: bool
    shows_bluffs: bool
    supposed: tuple[int, ...]
    _explanations: tuple[Explanation, ...]

    def __new__(
        cls,
        view: View,
        options: Iterable[Option],
        *,
        holders: Mapping[Any, Mapping[Any, float]] | None = None,
        explanations: Iterable[Explanation] = (),
        is_exact: bool = False,
        shows_bluffs: bool = False,
        supposed: Iterable[int] = (0, 0, 0, 0),
    ) -> Self:
        """Restore advice from its fields; `advise` works it out."""
        seated = {Card(card): by_seat(seats, "holders") for card, seats in (holders or {}).items()}
        chances = {card: SeatMap(seats[seat] for seat in SEATS) for card, seats in seated.items()}
        self = assemble(cls, view=view, options=tuple(options), supposed=tuple(supposed))
        self._assign(holders=assemble(_Holders, _items=chances), _explanations=tuple(explanations))
        self._assign(is_exact=is_exact, shows_bluffs=shows_bluffs)
        return self

    @property
    def best(self) -> Call | Card:
        """The move with the best value, unless another wins more matches beyond noise.

        It is never a bluff or a dominated card. A convention decides between cards that are about
        as good. Other ties go to the move that takes the most points.
        """
        return self.options[0].move

    @property
    def just_as_good(self) -> tuple[Call | Card, ...]:
        """The other cards that have the same results as the best."""
        best, *others = self.options
        return tuple(option.move for option in others if are_alike(option, best))

    @property
    def too_close_to_call(self) -> tuple[Call | Card, ...]:
        """The other moves that could be advised, and are within sampling error of the best."""
        best, *others = self.options
        rivals = (o for o in others if o.is_natural and not (o.is_dominated or are_alike(o, best)))
        return tuple(o.move for o in rivals if o.cost_low <= 0 and (o.wins_cost_low or 0) <= 0)

    @property
    def samples(self) -> int:
        """The number of deals that every option was tried on."""
        return self.options[0].samples

    def explain(self, move: Call | Strain | Card | str) -> Explanation:
        """A move against the best: the reason, how often it loses, and a typical deal."""
        wanted = self[move].move
        for explanation in self._explanations:
            if explanation.move is wanted:
                return explanation
        raise BelotError("this advice was stored without its deals: ask for it again")

    def to_pandas(self) -> DataFrame:
        """A row for each option, best first, and a column for each of its attributes."""
        names = [field.name for field in fields(Option)]
        columns = {name: [getattr(option, name) for option in self] for name in names}
        frame = data_frame(columns | {"move": [str(option.move) for option in self]})
        return frame.astype({name: float for name in names if None in columns[name]})

    def __getitem__(self, move: Call | Strain | Card | str) -> Option:
        wanted = self._read(move)
        for option in self:
            if option.move is wanted:
                return option
        legal = listed((option.move for option in self), "or")
        raise IllegalMoveError(f"{wanted} is not an option: {self.view.seat.name} has {legal}")

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str | Strain):
            move = self._read(move)
        return any(move in (option, option.move) for option in self)

    def _read(self, move: Any) -> Call | Card:
        return Call(move) if self.view.is_bidding else Card(move)

    def __iter__(self) -> Iterator[Option]:
        return iter(self.options)

    def __len__(self) -> int:
        return len(self.options)

    def _recipe(self) -> Recipe:
        holders = {
            str(card): {str(s): chance for s, chance in seats.items()}
            for card, seats in self.holders.items()
        }
        extras = given(holders=holders, explanations=self._explanations, is_exact=self.is_exact)
        extras |= given(
            shows_bluffs=self.shows_bluffs, supposed=any(self.supposed) and self.supposed
        )
        return Recipe(Advice, self.view, self.options, **extras)

    @property
    def _key(self) -> tuple[object, ...]:
        return self.view, self.options, self.holders, self._explanations, self.is_exact


def are_alike(one: Option, other: Option) -> bool:
    """Whether two options are cards with identical results."""
    names = "value", "low", "cost_high", "wins", "capot", "is_dominated"
    return isinstance(one.move, Card) and all(getattr(one, n) == getattr(other, n) for n in names)


def advise(
    view: View,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    weighted: bool = True,
    hands: SomeHands | None = None,
    where: Condition | None = None,
    bluffs: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Advice:
    """Try every legal call or card in the deals that fit a view, and rank them by their results.

    If at most 2,000 deals fit a view in play, all are solved, whatever `samples` or `seconds` say.

    Args:
        view: What the seat on turn knows.
        samples: How many deals to try, up to a million; by default 1,000 for a call, then 750, 400
            and 300 in the first three tricks, and 200 after them.
        seconds: A time limit, instead of a number of deals.
        seed: Makes the advice for a number of samples repeatable, on any number of threads.
        weighted: Whether to weight deals by how well they explain the others' calls and play.
        hands: Cards that seats are assumed to have been dealt, as in `{"S": "JH"}`.
        where: Keeps only the deals for which it returns true.
        bluffs: Whether to print and draw the bids that promise cards that the hand lacks.
        threads: How many threads work; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    moves = moves_to_choose_from(view)
    if samples is not None and seconds is not None:
        raise BelotError("give samples or seconds, not both")
    if seconds is None:
        samples = usual_samples(view) if samples is None else samples
        budget = fixed(moves, check_count(samples, "samples", minimum=1, maximum=MAX_SAMPLES))
    else:
        budget = timed(moves, arguments.check_seconds(seconds, "seconds"))
    weighted, bluffs = check_flag(weighted, "weighted"), check_flag(bluffs, "bluffs")
    run = partial(evaluate, view, budget, check_seed(seed), check_threads(threads))
    constraints = Constraints(view, hands, where)
    with progress_bar("Sampling", samples, progress) as advance:
        found = run(weighted=weighted, constraints=constraints, advance=advance)

    summaries, chances = found.summaries(), found.holders()
    unseen = (card for card in reversed(CARDS) if card not in view.hand and card not in view.played)
    return Advice(
        view,
        (_option(view, summary, found.deals) for summary in summaries),
        holders={card: SeatMap(chances[int(card)]) for card in unseen},
        explanations=explanations_of(view, found, summaries),
        is_exact=found.is_exact,
        shows_bluffs=bluffs,
        supposed=constraints.hands,
    )


def advise_many(
    views: Iterable[View],
    *,
    samples: int | None = None,
    seed: int | None = None,
    weighted: bool = True,
    bluffs: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> list[Advice]:
    """Advice for each view, in order and on all cores. Each is the same as `advise` would give.

    The arguments are those of `advise`. Every view is checked before any work starts.
    """
    views = list(arguments.check_iterable(views, "views", "a list of views", ordered=True))
    for view in views:
        moves_to_choose_from(view)
    seed, threads, found = check_seed(seed), check_threads(threads), []
    share = max(1, threads // max(1, len(views)))
    options: dict[str, Any] = {"samples": samples, "weighted": weighted, "bluffs": bluffs}
    one = partial(advise, seed=seed, threads=share, progress=False, **options)
    with ThreadPoolExecutor(threads) as pool, progress_bar("Views", len(views), progress) as step:
        for advice in pool.map(one, views):
            found.append(advice)
            step(1)
    return found


def usual_samples(view: View) -> int:
    """The default number of samples at this stage of a round."""
    for_a_card = _SAMPLES_IN_EARLY_TRICKS.get(len(view.played) // len(SEATS), DEFAULT_SAMPLES)
    return _SAMPLES_FOR_A_CALL if view.is_bidding else for_a_card


def _option(view: View, summary: "_core._Summary", samples: int) -> Option:
    rest: dict[str, Any] = dict(summary)
    move = move_of(view, rest.pop("number"))
    rest["value"], rest["low"], rest["high"] = summary["value"]
    for name in "cost", "wins_cost":
        rest[name], rest[f"{name}_low"], rest[f"{name}_high"] = rest[name]
    known = {name: field for name, field in rest.items() if view.totals or "wins" not in name}
    return Option(move, samples=samples, **known)
