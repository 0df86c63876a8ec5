"""A view that is entered as the deal goes on at a real table, by typing or by clicking."""

from functools import partial

from belot.board.fields import Fields, error_context
from belot.board.lines import Line
from belot.board.scenes import Scene, scene, seat_scene
from belot.board.studies import read_terms, read_totals
from belot.cards.card import CARDS, Card, cards_of, to_cards
from belot.cards.contracts import NO_TRUMPS, Call, to_calls
from belot.cards.deal import Hand
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat
from belot.display.positions import cards_by_seat
from belot.game.round_setup import BIDDING_HAND_SIZE
from belot.game.seen_play import check_hand
from belot.game.view import View, seen_play
from belot.records.fields import format_declared, parse_declared
from belot.rules.bidding import Auction, spaced
from belot.rules.declarations import KINDS


class TypedView:
    """One seat's facts. `hand` is the first five cards and `extra` the last three, or all eight."""

    def __init__(self, fields: Fields) -> None:
        self._seat = fields.get("seat", Seat, Seat("S"))
        self._terms, self._totals = read_terms(fields), read_totals(fields)
        self._first = fields.get("hand", Hand, Hand(()))
        self._extra = fields.get("extra", Hand, Hand(()))
        with error_context("extra"):
            self._all = Hand([*self._first, *self._extra])
        self._declared = fields.read("declared", parse_declared)
        self._belots = fields.get("belots", to_cards, [])

    def view(self, line: Line, *, is_whole: bool = False) -> View | None:
        """The view after a line; `None` if the cards held by then are not known.

        Unless the line is whole, what was announced later in it is left out.
        """
        auction, hand = self._auction_and_hand(line)
        is_unsplit = auction.contract is None and len(hand) == HAND_SIZE
        if not line.cards and (is_unsplit or _lacking(auction, hand)):
            return None
        # One fact more each time, so that a contradiction is laid on the field that brings it.
        with error_context("hand"):
            check_hand(self._seat, hand, auction)
        seen = partial(View, self._seat, hand, calls=line.calls, played=line.cards, **self._terms)
        with error_context("played"):
            spoken = {seat for trick in seen().tricks[:1] for seat in cards_by_seat(trick)}
        declared = {seat: d for seat, d in self._declared.items() if is_whole or seat in spoken}
        with error_context("declared"):
            seen(declarations=declared)
        with error_context("belots"):
            belots = [card for card in self._belots if is_whole or card in line.cards]
            return seen(declarations=declared, belots=belots, totals=self._totals)

    def scene(self, line: Line) -> Scene:
        """The table after a line, with every move that may be entered next, whoever makes it."""
        if view := self.view(line):
            return seat_scene(view) | {"legal": _next_moves(view), "offers": self._offers(view)}
        auction, hand = self._auction_and_hand(line)
        shown = scene(auction, {self._seat: hand})
        if count := _lacking(auction, hand):
            return shown | {"legal": [], "pick": self._pick(count)}
        return shown | {"turn": auction.turn, "legal": auction.legal_calls, "is_unsplit": True}

    def _auction_and_hand(self, line: Line) -> tuple[Auction, Hand]:
        with error_context("calls"):
            auction = Auction(self._terms["dealer"], line.calls)
        return auction, self._all if auction.contract else self._first

    def _pick(self, count: int) -> dict[str, object]:
        """The field that the seat's next card goes to, and its text with each card added."""
        is_first = len(self._first) < BIDDING_HAND_SIZE
        field, held = ("hand", self._first) if is_first else ("extra", self._extra)
        cards = {card: spaced([*held, card]) for card in CARDS if card not in self._all}
        return {"count": count, "field": field, "cards": cards}

    def _offers(self, view: View) -> list[dict[str, object]]:
        """What may have been announced with the last card, and the fields that would say so."""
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


def typed_line(fields: Fields) -> dict[str, str]:
    """The `calls` and `played` of the form, in any notation, as a line that all else fits."""
    line = Line.of(fields.get("calls", to_calls, []), fields.get("played", to_cards, []))
    TypedView(fields).view(line, is_whole=True)
    return {"line": str(line), "at": str(line.length)}


def _lacking(auction: Auction, hand: Hand) -> int:
    return max(0, (HAND_SIZE if auction.contract else BIDDING_HAND_SIZE) - len(hand))


def _next_moves(view: View) -> tuple[Call | Card, ...]:
    """For another seat's card, all that it may still hold."""
    if view.is_bidding or view.turn is None or view.turn is view.seat:
        return view.auction.legal_calls or view.legal_cards
    return cards_of(seen_play(view).knowledge.possible[int(view.turn)])
