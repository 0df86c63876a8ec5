"""What the player is told. Until a round is over it all comes from the player's own view."""

from belot.cards.card import Card, symbol
from belot.cards.contracts import Call
from belot.cards.seats import SEATS, Seat
from belot.display.rounds import declaration_names
from belot.display.text import hand_line
from belot.game.view import View

HELP = """\
Calls   pass, C, D, H, S, NT (no trumps), AT (all trumps),
        X (contra), XX (recontra)
Cards   JH, 10d, 7♠; a rank or a suit alone if it fits one legal card;
        Enter if you have no choice
?       a hint, from your cards only
undo    take back your last move, and the bots' since
show    the calls and the tricks so far
score   the score sheet
review  between rounds: your mistakes and your bad luck
quit    leave; finished rounds are saved
Bulgarian words work too. Your declarations and belots are announced for you."""


def options_text(view: View) -> str:
    """The hand, and what may be called or played from it."""
    hand = f"Your hand  {hand_line(view.cards_left.mask)}"
    if view.is_bidding:
        return f"{hand}\nYou may call  {'  '.join(map(str, view.legal_calls))}"
    if len(view.legal_cards) == len(view.cards_left):
        return hand
    return f"{hand}\nYou may play  {'  '.join(symbol(card) for card in view.legal_cards[::-1])}"


def move_line(view: View, seat: Seat, move: Call | Card) -> str:
    """A move that has just been made, with anything that was announced with it."""
    name = _name(view, seat)
    if isinstance(move, Call):
        suit = symbol(move.strain) if move.strain and move.strain.is_suit else ""
        return f"  {name:6} {move.name} {suit}".rstrip()
    is_first_card = len(view.played) <= len(SEATS)
    said = declaration_names(view, seat) if is_first_card else []
    said += ["belot"] if (seat, move) in view.belots else []
    return f"  {name:6} {symbol(move):>3}  {', '.join(said)}".rstrip()


def trick_title(view: View) -> str:
    """The trick that is about to start, and the card points so far."""
    assert view.contract is not None
    ours = sum(trick.points for trick in view.tricks if trick.winner.team is view.seat.team)
    theirs = sum(trick.points for trick in view.tricks) - ours
    standing = f" · cards: we {ours}, they {theirs}" if view.tricks else ""
    return f"Trick {len(view.tricks) + 1} · {view.contract}{standing}"


def trick_result(view: View) -> str:
    """Who took the trick that has just ended."""
    trick = view.tricks[-1]
    verb = "take" if trick.winner is view.seat else "takes"
    return f"  {_name(view, trick.winner)} {verb} {trick.points}."


def _name(view: View, seat: Seat) -> str:
    return "You" if seat is view.seat else seat.name
