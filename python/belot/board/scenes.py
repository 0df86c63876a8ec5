"""What lies on the felt, for the page to draw: all four hands, or only what one seat knows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from belot.cards.card import Card
from belot.cards.contracts import Contract, Strain
from belot.cards.deal import Hand
from belot.cards.declarations import Declaration
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, TEAMS, Pair, Seat
from belot.display.blocks import attributes
from belot.display.positions import cards_by_seat
from belot.display.rounds import played_tricks, round_json
from belot.game.round import Round, round_setup
from belot.game.round_setup import BIDDING_HAND_SIZE
from belot.game.view import View, announcements_of
from belot.rules.bidding import Auction
from belot.rules.declarations import KINDS
from belot.rules.play import Trick

Scene: TypeAlias = dict[str, object]


def open_scene(round: Round) -> Scene:
    """Every card. During the auction, `undealt` has those that are known to come after it."""
    played, setup = set(round.played), round_setup(round)
    hands = {seat: [c for c in hand if c not in played] for seat, hand in round.deal.items()}
    is_split = round.contract is None and not setup.fives_are_assumed
    return scene(round.auction, hands, played_tricks(round)) | {
        "turn": round.turn,
        "legal": round.legal_calls or round.legal_cards,
        "said": _said(round.declarations, round.belots),
        "undealt": [c for s in SEATS for c in hands[s] if is_split and c not in round.hand(s)],
        "result": result_of(round),
    }


def seat_scene(view: View) -> Scene:
    """One seat's cards, and what it has heard. It is made from the view alone, so none can leak."""
    said = _said(view.declarations, view.belots)
    for seat, speech in zip(SEATS, announcements_of(view), strict=True):
        said[seat] += [{"kind": KINDS[kind]} for kind in speech.unshown]
    return scene(view.auction, {view.seat: view.cards_left}, view.tricks) | {
        "turn": view.turn,
        "legal": view.legal_calls or view.legal_cards,
        "said": said,
    }


def scene(
    auction: Auction, hands: Mapping[Seat, Hand | Sequence[Card]], tricks: Sequence[Trick] = ()
) -> Scene:
    """The hands that are face up, how many cards each seat holds, and the moves so far."""
    dealt = HAND_SIZE if auction.contract else BIDDING_HAND_SIZE
    won = [trick for trick in tricks if len(trick.cards) == len(SEATS)]
    return moves_of(auction, tricks) | {
        **attributes(auction, "dealer standing"),
        "is_bidding": auction.contract is None,
        "taken": Pair(*(sum(t.points for t in won if t.winner.team is team) for team in TEAMS)),
        "hands": {seat: _fanned(hand, auction.contract) for seat, hand in hands.items()},
        "counts": {s: dealt - sum(s in cards_by_seat(trick) for trick in tricks) for s in SEATS},
    }


def moves_of(auction: Auction, tricks: Iterable[Trick]) -> Scene:
    """The calls and the tricks, with the seat of every move."""
    return {
        "calls": auction.history,
        "tricks": [
            {"plays": list(cards_by_seat(trick).items()), **attributes(trick, "winner points")}
            for trick in tricks
        ],
    }


def result_of(round: Round) -> Scene | None:
    """The itemised score of a round that is over."""
    return round_json(round) | {"claimed_by": round.claimed_by} if round.is_over else None


def _fanned(hand: Iterable[Card], contract: Contract | None) -> list[Card]:
    """Each suit from its strongest card down; before a contract, in the order of runs."""

    def place(card: Card) -> tuple[Strain, int, Card]:
        return card.suit, Hand([card]).points(contract.strain) if contract else 0, card

    return sorted(hand, key=place, reverse=True)


def _said(
    declarations: Mapping[Seat, Sequence[Declaration]], belots: Sequence[tuple[Seat, Card]]
) -> dict[Seat, list[dict[str, object]]]:
    said = {seat: list(map(_shown, declarations[seat])) for seat in SEATS}
    for seat, card in belots:
        said[seat].append({"kind": "belot", "suit": card.suit})
    return said


def _shown(declaration: Declaration) -> dict[str, object]:
    return {"kind": declaration.kind, "top": declaration.cards[-1]}
