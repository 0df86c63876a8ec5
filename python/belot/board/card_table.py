"""The card table as JSON for the page: all four hands, one seat's view, or a view being entered."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from belot import Auction, Card, Hand, Pair, Round, Seat, Trick, View
from belot.board.fields import Fields, Line, Reply, error_context, split_line
from belot.cards.card import CARDS, cards_of, spaced, to_cards
from belot.cards.contracts import NO_TRUMPS
from belot.cards.notation.cards import BIDDING_HAND_SIZE, HAND_SIZE
from belot.cards.seats import SEATS, TEAMS
from belot.display.positions import cards_by_seat
from belot.display.rounds import played_tricks, round_json
from belot.game.round import round_setup
from belot.game.view import announcements_of, check_hand, seen_play
from belot.records.fields import format_declared, parse_declared
from belot.rules.declarations import KINDS


def open_table(round: Round) -> Reply:
    """All four hands. During the auction, `undealt` lists the cards that are dealt after it."""
    played = set(round.played)
    hands = {seat: [c for c in hand if c not in played] for seat, hand in round.deal.items()}
    is_split = round.contract is None and round_setup(round).stated_fives is not None
    undealt = [c for s in SEATS for c in hands[s] if is_split and c not in round.hand(s)]
    table = _table(round.auction, hands, played_tricks(round)) | _turn(round)
    return table | {"said": _announced(round), "undealt": undealt, "result": result_of(round)}


def seat_table(view: View) -> Reply:
    """One seat's cards and what it has heard. Built from the view alone, so no card can leak."""
    said = _announced(view)
    for seat, announcement in zip(SEATS, announcements_of(view), strict=True):
        said[seat] += [{"kind": KINDS[kind]} for kind in announcement.unshown]
    table = _table(view.auction, {view.seat: view.cards_left}, view.tricks)
    return table | _turn(view) | {"said": said}


def moves_of(auction: Auction, tricks: Iterable[Trick]) -> Reply:
    """The calls and the tricks, with the seat of every move."""
    rows = [{"plays": list(cards_by_seat(t).items()), "winner": t.winner} for t in tricks]
    return {"calls": auction.history, "tricks": rows}


def result_of(round: Round) -> Reply | None:
    """The itemised score of a round that is over."""
    return round_json(round) | {"claimed_by": round.claimed_by} if round.is_over else None


def _table(
    auction: Auction, hands: Mapping[Seat, Iterable[Card]], tricks: Sequence[Trick] = ()
) -> Reply:
    """Suits are sorted from the strongest card down; before a contract, in the order of runs."""
    contract = auction.contract

    def order(card: Card) -> tuple[object, ...]:
        return card.suit, Hand([card]).points(contract.strain) if contract else 0, card

    dealt = HAND_SIZE if contract else BIDDING_HAND_SIZE
    won = [trick for trick in tricks if len(trick.cards) == len(SEATS)]
    return moves_of(auction, tricks) | {
        "dealer": auction.dealer,
        "standing": auction.standing,
        "is_bidding": contract is None,
        "taken": Pair(*(sum(t.points for t in won if t.winner.team is team) for team in TEAMS)),
        "hands": {seat: sorted(hand, key=order, reverse=True) for seat, hand in hands.items()},
        "counts": {s: dealt - sum(s in cards_by_seat(trick) for trick in tricks) for s in SEATS},
    }


def _turn(state: Round | View) -> Reply:
    return {"turn": state.turn, "legal": state.legal_calls or state.legal_cards}


def _announced(state: Round | View) -> dict[Seat, list[Reply]]:
    said: dict[Seat, list[Reply]] = {
        seat: [{"kind": d.kind, "top": d.cards[-1]} for d in state.declarations[seat]]
        for seat in SEATS
    }
    for seat, card in state.belots:
        said[seat].append({"kind": "belot", "suit": card.suit})
    return said


class EnteredView:
    """A view entered at a real table. `hand` is the first five cards or all eight."""

    def __init__(self, fields: Fields) -> None:
        self._seat = fields.get("seat", Seat, Seat("S"))
        self._terms, self._totals = fields.terms(), fields.totals()
        self._first = fields.get("hand", Hand, Hand(()))
        self._extra = fields.get("extra", Hand, Hand(()))
        with error_context("extra"):
            self._all = Hand([*self._first, *self._extra])
        self._declared = fields.read("declared", parse_declared)
        self._belots = fields.get("belots", to_cards, [])

    def view(self, line: Line, *, is_whole: bool = False) -> View | None:
        """The view after a line, or `None` if the seat's cards at that point are not known.

        Unless the line is whole, announcements that come later in it are left out.
        """
        (calls, cards), (auction, hand, missing) = split_line(line), self._auction_and_hand(line)
        if not cards and (missing or (auction.contract is None and len(hand) == HAND_SIZE)):
            return None
        # Add one field at a time, so that a contradiction is reported on the field that brings it.
        with error_context("hand"):
            check_hand(self._seat, hand, auction)
        view = partial(View, self._seat, hand, calls=calls, played=cards, **self._terms)
        with error_context("played"):
            played = {seat for trick in view().tricks[:1] for seat in cards_by_seat(trick)}
        declared = {seat: d for seat, d in self._declared.items() if is_whole or seat in played}
        with error_context("declared"):
            view(declarations=declared)
        with error_context("belots"):
            belots = [card for card in self._belots if is_whole or card in cards]
            return view(declarations=declared, belots=belots, totals=self._totals)

    def table(self, line: Line) -> Reply:
        """The table after a line, with every move or own card that may be entered next."""
        if view := self.view(line):
            legal: Line = view.auction.legal_calls or view.legal_cards
            if not view.is_bidding and view.turn is not None and view.turn is not view.seat:
                legal = cards_of(seen_play(view).knowledge.possible[int(view.turn)])
            return seat_table(view) | {"legal": legal, "offers": self._offers(view)}
        auction, hand, missing = self._auction_and_hand(line)
        table = _table(auction, {self._seat: hand})
        if not missing:
            return table | {"turn": auction.turn, "legal": auction.legal_calls, "is_unsplit": True}
        is_first = len(self._first) < BIDDING_HAND_SIZE
        field, held = ("hand", self._first) if is_first else ("extra", self._extra)
        texts = {card: spaced([*held, card]) for card in CARDS if card not in self._all}
        return table | {"legal": [], "pick": {"count": missing, "field": field, "cards": texts}}

    def _auction_and_hand(self, line: Line) -> tuple[Auction, Hand, int]:
        """The auction, the seat's hand at that point, and how many of its cards are missing."""
        with error_context("calls"):
            auction = Auction(self._terms["dealer"], split_line(line)[0])
        hand = self._all if auction.contract else self._first
        size = HAND_SIZE if auction.contract else BIDDING_HAND_SIZE
        return auction, hand, max(0, size - len(hand))

    def _offers(self, view: View) -> list[Reply]:
        """What another seat may have announced with the last card, and the fields that say so."""
        if not view.played or view.contract is None:
            return []
        seat, card = list(cards_by_seat(view.tricks[-1]).items())[-1]
        if seat is view.seat:
            return []
        changes = {}
        if len(view.played) <= len(SEATS) and view.contract.strain is not NO_TRUMPS:
            for kind in KINDS:
                declared = self._declared | {seat: [*self._declared.get(seat, []), kind]}
                texts = {str(speaker): said for speaker, said in declared.items()}
                changes[str(kind)] = {"declared": format_declared(texts)}
        if (seat, card) in set(seen_play(view).chances_of_belot()) - set(view.belots):
            changes["belot"] = {"belots": spaced([*self._belots, card])}
        return [{"seat": seat, "kind": kind, "change": change} for kind, change in changes.items()]
