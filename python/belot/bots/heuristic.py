"""The `heuristic` bot: it bids by a point count, and plays by rules of thumb with no search.

It is the baseline for the other bots, so its choices must never change.
"""

import json
from functools import cache, lru_cache
from pathlib import Path

from belot import _core
from belot.cards.card import CARDS, Card, cards_of
from belot.cards.contracts import CONTRA, PASS, Call, Strain
from belot.cards.notation.vocabulary import RANK_LETTERS
from belot.game.view import View, seen_play

_SUITS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
_POINTS = json.loads(Path(__file__).with_suffix(".json").read_bytes())
# Each role of a suit, with the number of a strain in which clubs have that role.
_ROLES = {"trumps": 0, "side suit": 1, "no trumps": 4, "all trumps": 5}

# In card points: a later trick beyond the card that wins it, the lead, and a card not yet played.
_TRICK_VALUE, _LEAD_VALUE, _CARD_VALUE = 12, 8, 3
_SAFE_CHANCE = 0.6
# The chance that a card takes a trick, by the number of stronger cards that are out.
_CHANCES, _TRUMP_CHANCES = (0.9, 0.55, 0.25, 0.1), (1.0, 0.85, 0.7, 0.6)
_SMALL_TRUMP_CHANCE, _LONG_CARD_CHANCE = 0.4, 0.3
# The chance that a side suit is not ruffed, by how many of its cards the others have left.
_NO_RUFF_CHANCES = (0.2, 0.25, 0.35, 0.5, 0.65, 0.75, 0.85, 0.9, 0.9)


def choose(view: View) -> Call | Card:
    """The move of the seat on turn. It uses no randomness."""
    if view.is_bidding:
        return max(view.legal_calls, key=lambda call: _call_merit(view, call))
    turn = _Turn(view)
    return CARDS[turn.follow() if turn.trick else turn.lead()]


def _call_merit(view: View, call: Call) -> float:
    """How far the expected margin is above the threshold for the call."""

    def excess(situation: str, strain: Strain) -> float:
        return _expected_margin(view, strain) - float(_POINTS["bars"][situation][_kind(strain)])

    if call is PASS:
        return 0
    if (standing := view.auction.standing) is None:
        return excess("open", Strain(call))
    if call.strain is None:
        return excess(call.name, standing.strain)
    if standing.declarer.team is not view.seat.team:
        return excess("overcall", call.strain)
    gain = excess("over partner", call.strain) - _expected_margin(view, standing.strain)
    return min(excess("open", call.strain), gain)


def _kind(strain: Strain) -> str:
    return "suit" if strain.is_suit else strain.name


def _expected_margin(view: View, strain: Strain) -> float:
    """The hand's point count, adjusted for the lead and for the other seats' calls."""
    margin: float = _POINTS["lead"][_kind(strain)][(int(view.leader) - int(view.seat)) % 4]
    for suit in range(4):
        role = "trumps" if suit == int(strain) else "side suit" if strain.is_suit else strain.name
        margin += _point_count(view.hand.mask >> 8 * suit & 0xFF, role)
    standing = None
    for seat, call in view.auction.history:
        standing = call.strain or standing
        # A contra shows about the same as a bid of that strain.
        if standing and seat is not view.seat and (call.strain or call is CONTRA):
            is_other_suit = standing is not strain and standing.is_suit and strain.is_suit
            key = f"{_kind(standing)} for {'another suit' if is_other_suit else _kind(strain)}"
            margin += _POINTS["shown"][key] * (1 if seat is view.seat.partner else -1)
    return margin


@cache
def _point_count(holding: int, role: str) -> float:
    strongest = _ranking(_ROLES[role]).strongest_first(0xFF)[:3]
    best, second, third = (holding >> card & 1 for card in strongest)
    length, run = holding.bit_count(), holding & holding >> 1 & holding >> 2
    features = {letter: holding >> rank & 1 for rank, letter in enumerate(RANK_LETTERS)} | {
        "best two": best & second,
        "second and third": second & third,
        "bare second": second * (length == 1),
        "cards behind the best": best * (length - 1),
        "cards past two": max(0, length - 2),
        "cards past three": max(0, length - 3),
        "king and queen": holding >> RANK_LETTERS.index("Q") & 3 == 3,
        "cards in a run past two": run.bit_count(),
    }
    return float(sum(_POINTS["counts"][role][name] * times for name, times in features.items()))


class _Ranking:
    """For each card in one strain: its points, the cards that beat it, and those of its suit."""

    def __init__(self, strain: int) -> None:
        self.points, self.beaten_by = zip(*_core.card_ranking(strain), strict=True)
        self.above = [stronger & _suit(card) for card, stronger in enumerate(self.beaten_by)]
        self.trumps = _SUITS[strain] if strain < len(_SUITS) else 0

    def strongest_first(self, holding: int) -> list[int]:
        return sorted(_numbers(holding), key=lambda card: self.above[card].bit_count())


_ranking = cache(_Ranking)


def _suit(card: int) -> int:
    return _SUITS[card >> 3]


@lru_cache(maxsize=1 << 13)
def _numbers(mask: int) -> tuple[int, ...]:
    return tuple(map(int, cards_of(mask)))


class _Turn:
    """The choice of a card. Cards and seats are numbers, and sets of cards are bit masks."""

    def __init__(self, view: View) -> None:
        knowledge, contract = seen_play(view).knowledge, view.contract
        assert contract is not None
        self.ranks, self.declarer = _ranking(int(contract.strain)), int(contract.declarer)
        self.seat, self.partner = int(view.seat), int(view.seat.partner)
        self.opponents = (self.seat + 1) % 4, (self.seat + 3) % 4
        self.legal, self.possible = _numbers(knowledge.legal), knowledge.possible
        self.hand, self.trumps = self.possible[self.seat], self.ranks.trumps
        self.theirs = self.possible[self.opponents[0]] | self.possible[self.opponents[1]]
        self.out = self.theirs | self.possible[self.partner]

        # For each seat, all the cards of the suits that it has bid, has led and has discarded.
        self.bid, self.led, self.discarded = [0] * 4, [0] * 4, [0] * 4
        for seat, call in view.auction.history:
            self.bid[int(seat)] |= _SUITS[int(call)] if int(call) < len(_SUITS) else 0
        self.trick, self.winner, self.best = b"", 0, 0
        for leader, cards, winner, _ in knowledge.tricks:
            self.led[leader] |= _suit(cards[0])
            for turn, card in enumerate(cards, leader):
                self.discarded[turn % 4] |= _suit(card) & ~_suit(cards[0])
            if len(cards) < 4:
                self.trick, self.winner, self.best = cards, winner, cards[(winner - leader) % 4]

    def follow(self) -> int:
        """The card with the highest expected gain in this trick, less its later value."""
        points, to_come = self.ranks.points, 3 - len(self.trick)
        stake = sum(points[card] for card in self.trick) + _LEAD_VALUE + _CARD_VALUE * to_come

        def merit(card: int) -> tuple[float, int]:
            gain = (2 * self._chance_of_trick(card) - 1) * (stake + points[card])
            return gain - self._later_value(card), self.ranks.above[card].bit_count()

        return max(self.legal, key=merit)

    def lead(self) -> int:
        """The card of the first rule that applies, or else the safest exit."""
        in_suit = self._draw_trumps, self._cash_master, self._give_ruff
        for rule in in_suit if self.trumps else (self._run_suit, self._set_up, self._cash_master):
            if (card := rule()) is not None:
                return card
        return max(self.legal, key=self._exit_merit)

    def _draw_trumps(self) -> int | None:
        """Declarers draw trumps. Defenders do so only with the master and at least as many."""
        trumps = self.ranks.strongest_first(self.hand & self.trumps)
        against = (self.theirs & self.trumps).bit_count()
        if not trumps or not against:
            return None
        if not self._stronger(trumps[0]):
            is_declaring = self.declarer in (self.seat, self.partner)
            return trumps[0] if is_declaring or len(trumps) >= against else None
        if self.declarer == self.seat and len(trumps) >= 3 and against >= 2:
            return trumps[-1]
        is_first_round = not any(led & self.trumps for led in self.led)
        return trumps[-1] if self.declarer == self.partner and is_first_round else None

    def _cash_master(self) -> int | None:
        """The side master that is least likely to be ruffed, then the one in the longest suit."""

        def order(card: int) -> tuple[float, int, int]:
            length = (self.hand & _suit(card)).bit_count()
            return self._chance_to_hold(card), length, self.ranks.points[card]

        masters = [card for card in _numbers(self.hand & ~self.trumps) if not self._stronger(card)]
        best = max(masters, key=order, default=None)
        return best if best is not None and self._chance_to_hold(best) >= _SAFE_CHANCE else None

    def _give_ruff(self) -> int | None:
        """A suit that the partner is void in, if the partner probably has trumps."""
        if self._holds_any(self.partner, self.trumps) < _SAFE_CHANCE:
            return None
        partners, last_hands = self.possible[self.partner], self.possible[self.opponents[1]]
        for suit in _SUITS:
            holding = self.hand & suit & ~self.trumps
            if holding and last_hands & suit and not partners & suit:
                return self.ranks.strongest_first(holding)[-1]
        return None

    def _run_suit(self) -> int | None:
        """The top of a suit with two masters, or with one if it is long or nearly played out."""
        for cards in self._longest_first():
            masters = sum(not self._stronger(card) for card in cards)
            out = (self.theirs & _suit(cards[0])).bit_count()
            if masters >= 2 or (masters and (len(cards) >= 4 or out <= 1)):
                return cards[0]
        return None

    def _set_up(self) -> int | None:
        """A card that drives out a suit's only stopper, unless the hand is nearly over."""
        for cards in self._longest_first() if self.hand.bit_count() > 3 else ():
            stronger = [self._stronger(card) for card in cards]
            if stronger[0] == 1 and len(cards) >= 2:
                return cards[stronger.count(1) - 1 if stronger[1] == 1 else -1]
        return None

    def _exit_merit(self, card: int) -> float:
        """The expected gain of a lead, with bonuses for the suits that help the partner."""
        suit, holds = _suit(card), self._chance_to_hold(card)
        master = self.ranks.strongest_first((self.out | self.hand) & suit)[0]
        ours = holds + (1 - holds) * self._holds_any(self.partner, 1 << master)
        points: int = self.ranks.points[card]
        merit = (2 * ours - 1) * (points + _TRICK_VALUE) - self._later_value(card)

        holding = self.ranks.strongest_first(self.hand & suit)
        if len(holding) > 1 and self._stronger(holding[0]) == 1:
            merit -= 2  # A guarded second-best card does better when another seat leads its suit.
        if len(holding) == 1 and self.hand & self.trumps & ~suit and self.out & suit:
            merit += 3  # The next round can be ruffed.
        if suit & self.trumps:
            merit -= 8  # Keep trumps for ruffing.
        if self.led[self.partner] & suit:
            merit += 3
        if self.discarded[self.partner] & suit:
            merit -= 5
        return merit

    def _longest_first(self) -> list[list[int]]:
        holdings = (self.ranks.strongest_first(self.hand & suit) for suit in _SUITS)
        return sorted(filter(None, holdings), key=len, reverse=True)

    def _stronger(self, card: int) -> int:
        """How many stronger cards of the suit the other seats hold. For a master it is 0."""
        return int.bit_count(self.ranks.above[card] & self.out)

    def _chance_to_hold(self, card: int) -> float:
        """The chance that neither opponent can beat a lead."""
        first, second = (self._can_beat(seat, card, _suit(card)) for seat in self.opponents)
        return (1 - first) * (1 - second)

    def _chance_of_trick(self, card: int) -> float:
        """The chance that the team takes the trick after following with this card."""
        best, led, is_ours = self.best, _suit(self.trick[0]), self.winner == self.partner
        if self.ranks.beaten_by[best] >> card & 1:
            best, is_ours = card, True
        if len(self.trick) == 3:
            return float(is_ours)
        holds = 1 - self._can_beat(self.opponents[0], best, led)
        if len(self.trick) == 2:
            return holds * is_ours
        partner_can = self._can_beat(self.partner, best, led)
        # When both of the last two seats can beat the card, either may have the stronger one.
        share = 0.15 if (self.ranks.beaten_by[best] & self.out & led).bit_count() == 1 else 0.5
        return holds * (1.0 if is_ours else partner_can) + (1 - holds) * partner_can * share

    def _can_beat(self, seat: int, card: int, led: int) -> float:
        """The chance that a seat can beat `card`, by following to the suit `led` or by ruffing."""
        winners = self.ranks.beaten_by[card]
        by_following = self._holds_any(seat, winners & led)
        if not (ruffs := winners & ~led):
            return by_following
        return by_following + (1 - self._holds_any(seat, led)) * self._holds_any(seat, ruffs)

    def _holds_any(self, seat: int, cards: int) -> float:
        """The chance that a seat holds one of the cards. A bidder is likelier to hold its suit."""
        holds_none = 1.0
        for card in _numbers(cards & self.possible[seat]):
            weights = [
                (may_hold >> card & 1) * (1 + 2 * (bid >> card & 1))
                for may_hold, bid in zip(self.possible, self.bid, strict=True)
            ]
            holds_none *= 1 - weights[seat] / sum(weights)
        return 1 - holds_none

    def _later_value(self, card: int) -> float:
        """How many fewer points the hand can expect later without this card."""
        holding, out = self.hand & _suit(card), self.out & _suit(card)
        may_be_ruffed = bool(self.theirs & self.trumps & ~_suit(card))
        before = _suit_value(self.ranks, holding, out, may_be_ruffed)
        return before - _suit_value(self.ranks, holding ^ 1 << card, out, may_be_ruffed)


@lru_cache(maxsize=1 << 16)
def _suit_value(ranks: _Ranking, holding: int, out: int, may_be_ruffed: bool) -> float:
    """The points that one suit of a hand can expect to take."""
    total = 0.0
    for place, card in enumerate(ranks.strongest_first(holding)):
        stronger = (ranks.above[card] & out).bit_count()
        is_guarded = stronger < min(holding.bit_count() - place, len(_CHANCES))
        if holding & ranks.trumps:
            chance = _TRUMP_CHANCES[stronger] if is_guarded else _SMALL_TRUMP_CHANCE
        else:
            chance = _CHANCES[stronger] if is_guarded else 0.0
            if 2 * place >= out.bit_count():
                chance = max(chance, _LONG_CARD_CHANCE)
            if may_be_ruffed:
                chance *= _NO_RUFF_CHANCES[max(0, out.bit_count() - 3 * (place + stronger))]
            elif not out:
                chance *= _CHANCES[1]  # Nobody else can lead the suit.
        total += chance * (ranks.points[card] + _TRICK_VALUE)
    return total
