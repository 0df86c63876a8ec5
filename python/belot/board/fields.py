"""Between a request's fields and a `Round`. Fields are text, the same as in the page's address."""

import errno
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar

from belot import BelotError, Call, Card, Deal, Match, Pair, Round, Rules, Seat
from belot.arguments import check_count, check_type
from belot.cards.card import CARDS, spaced, to_cards
from belot.cards.contracts import to_calls
from belot.cards.deal import hands_text
from belot.cards.seats import SEATS
from belot.display.forms import to_json
from belot.errors import Message
from belot.game.round import round_setup
from belot.records import fields as notation
from belot.rules.play import setup_of
from belot.rules.scoring import check_hanging

Line: TypeAlias = Sequence[Call | Card]  # calls, and then cards
Reply: TypeAlias = dict[str, object]
_Value = TypeVar("_Value")
_Default = TypeVar("_Default")
_CARD_TEXTS = frozenset(map(str, CARDS))


@contextmanager
def error_context(field: str) -> Iterator[None]:
    """Give the block's errors this `field`, unless they have one. The page shows them beside it."""
    try:
        yield
    except BelotError as error:
        vars(error).setdefault("field", field)
        raise


class Fields:
    """Texts by name. A missing field is the same as an empty one."""

    def __init__(self, texts: Mapping[str, Any]) -> None:
        self._texts = texts

    def __getitem__(self, name: str) -> str:
        with error_context(name):
            text: str = check_type(self._texts.get(name, ""), str, name, "text")
        return text.strip()

    def read(self, name: str, parse: Callable[[str], _Value]) -> _Value:
        """The value of a required field."""
        with error_context(name):
            return parse(self[name])

    def get(
        self, name: str, parse: Callable[[str], _Value], default: _Default
    ) -> _Value | _Default:
        """The value of an optional field."""
        return self.read(name, parse) if self[name] else default

    def count(self, name: str, default: int, *, least: int = 0, most: int | None = None) -> int:
        """A whole number within its limits."""
        number = self.get(name, lambda text: notation.parse_number(text, "a number"), default)
        with error_context(name):
            return check_count(number, name, minimum=least, maximum=most)

    def lines(self) -> tuple[Line, Line, Line]:
        """The real line, the line being followed (a branch, if any), and its moves so far."""
        real = self.read("line", _parse_line)
        followed = self.get("branch", _parse_line, real)
        return real, followed, followed[: self.count("at", 0, most=len(followed))]

    def terms(self) -> dict[str, Any]:
        """The arguments that a `Round`, a `View` and a `Match` share."""
        with error_context("hanging"):
            hanging = check_hanging(self.count("hanging", 0))
        rules = self.get("rules", notation.parse_rules, Rules())
        return {"dealer": self.get("dealer", Seat, Seat("W")), "rules": rules, "hanging": hanging}

    def totals(self) -> Pair | None:
        """The match score before the deal, if it is given. A finished match is refused."""
        totals = self.get("totals", notation.parse_totals, None)
        with error_context("totals"):
            return Match(totals=totals, **self.terms()).totals if totals else None

    def round(self, line: Line = ()) -> Round:
        """The round after a line. Declarations apply to the real auction, a claim to its end."""
        real, (calls, cards) = self.read("line", _parse_line), split_line(line)
        setup: dict[str, Any] = self.terms() | {
            "bidding_hands": self["fives"] or None,
            "totals": self.totals(),
            "tags": self.get("tags", parse_object, None),
            "names": {seat: self[seat.name] for seat in SEATS},
            "comments": self["comments"],
        }
        with error_context("deal"):
            round = Round(deal=Deal(self["deal"]), **setup)
        round = round.call(calls)
        if round.contract and calls == split_line(real)[0]:
            for seat, declarations in self.read("declared", notation.parse_declared).items():
                round = round.declare(seat, *declarations)
            for suit in self.read("quiet", notation.parse_suits):
                round = round.withhold_belot(suit)
        round = round.play(cards)
        return round.claim(self["claim"]) if self["claim"] and line == real else round


def fields_of(round: Round, totals: Pair | None = None) -> dict[str, str]:
    """The fields that `Fields.round` reads back, without the empty ones."""
    fives, position = round_setup(round).stated_fives, round.position
    totals = totals or round.totals
    texts = {
        "deal": round.deal,
        "fives": fives and hands_text(fives),
        "dealer": round.dealer,
        "rules": round.rules != Rules() and round.rules,
        "hanging": round.hanging,
        "totals": totals and f"{totals.ns}:{totals.ew}",
        "declared": position and notation.format_declared(setup_of(position).chosen_declarations()),
        "quiet": position and spaced(position.quiet_belots),
        "claim": round.claimed_by,
        "tags": round.tags and json.dumps(dict(round.tags), ensure_ascii=False),
        "comments": "\n".join(round.comments),
        **{seat.name: name for seat, name in round.names.items() if name != seat.name},
        "line": spaced([*round.auction.calls, *round.played]),
    }
    return {name: str(text) for name, text in texts.items() if text}


def parse_object(text: str | bytes) -> dict[str, Any]:
    """A JSON object."""
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError, RecursionError):
        raise BelotError(Message("this is not a JSON object", "not_json")) from None


def reply_json(reply: object) -> Any:
    """A reply as JSON data. A `Message` keeps its kind and facts, for the page to translate."""
    return to_json(reply, _text_json)


def _text_json(text: object) -> object:
    if isinstance(text, OSError):
        text = Message(str(text), "os_error", code=errno.errorcode.get(text.errno or 0))
    elif isinstance(text, Exception):  # An error without a kind gets a general sentence.
        has_kind = text.args and isinstance(text.args[0], Message)
        text = text.args[0] if has_kind else Message(str(text), "invalid")
    if isinstance(text, Message):
        return {"kind": text.kind, "english": str(text), "facts": reply_json(text.facts)}
    return str(text)


def split_line(line: Line) -> tuple[list[Call], list[Card]]:
    """The calls and the cards."""
    return [m for m in line if isinstance(m, Call)], [m for m in line if isinstance(m, Card)]


def _parse_line(text: str) -> Line:
    words = text.split()
    calls = list(takewhile(lambda word: word not in _CARD_TEXTS, words))
    return [*to_calls(calls), *to_cards(words[len(calls) :])]
