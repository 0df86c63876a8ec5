"""The values of tags and cells, read and written side by side."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from belot import Deal, Round
from belot.cards.card import CARD_NUMBERS, Card, to_cards
from belot.cards.contracts import CONTRA, RECONTRA, STRAINS, Contract, Strain, to_calls
from belot.cards.notation import vocabulary
from belot.cards.notation.cards import parse_hands
from belot.cards.notation.vocabulary import clean, refusal
from belot.cards.seats import SEATS, Pair, Seat, seats_of
from belot.errors import Message, NotationError, listed, short_repr
from belot.game.context import FORMAT_VERSION, Field, field_named, fields_resembling
from belot.game.match import Tally, result_text, was_capot
from belot.rules import scoring
from belot.rules.presets import FIELDS, Rules

NO_VALUE = ("", "?", "-", "–", "—")
LEAST_COUNTED = 130  # No trumps before the doubling. Smaller points are written ones.
OUTCOMES: set[Field] = {Field.TALLY, Field.RESULT, Field.CAPOT, Field.INSIDE, Field.HANGS}

_NOTHING = ("", "-", "none", "nothing", "нищо", "няма")
_PRESET_NAMES = {"основни": "basic", "официални": "official"}
_FLAGS = dict.fromkeys(("true", "yes", "да", "da"), True)
_FLAGS |= dict.fromkeys(("false", "no", "не", "ne"), False)
_TICKS = _FLAGS | dict.fromkeys("1xх+y✓", True) | dict.fromkeys(("0", *_NOTHING), False)
_MULTIPLIERS = {(): None, (CONTRA,): 2, (RECONTRA,): 4, (CONTRA, RECONTRA): 4}
_SEAT, _TEAM = f"(?:{'|'.join(vocabulary.SEATS)})", "ние|вие|ns|ew|we|they|us|them"
_POINTS = r"\b([0-9]{1,9}+)\s*+[:/-]\s*+([0-9]{1,9}+)\b"
_RESULT_PARTS = (
    _POINTS,
    rf"\b(?:by|от|на)\s++({_SEAT}[-/]{_SEAT}|\w+)\b|\b({_TEAM})\b",
    r"\b(?:(no|без)\s++)?(?:capot|капо|валат)\b",
    r"\b(?:(written|записани)|counted|броени)\b",
    r"(?:\b([0-9]{1,9})\s*+)?\b(?:hang(?:ing|s)?|вис(?:ящ[аио]|ят|и)?)\b(?:\s*+([0-9]{1,9}))?",
    r"\b(?:(inside|вътре|вкаран[аи])|made|изкарана)\b",
)
_THROWN_IN = r"thrown[\s-]*in|(?:all )?pass(?:ed)?|пас|(?:(?:pass|пас)[\s,;]*+){4}"
_TALLY_FORM = Message('write North-South\'s points first, as in "H by E, 76:86"', "tally_form")
_DATA = rf"""(?x) ^\W*+(?:[0-9]++[\s:;,|/)"-]++)?[0-9]{{1,3}}[\s:;,|]++(?:[0-9]|[1-9][0-9]++)\W*+$
    (?<![0-9]:[0-9]{{2}})                                         # a sheet's row, but not a time
    | \b(?:{_TEAM})[\s:=-]++[0-9]++\W++(?:{_TEAM})[\s:=-]++[0-9]  # each team's points
    | ^(?:(?:10|[789tjqka])[cdhs♣♦♥♠][\s,;]*+){{4}}               # a trick
    | \b(?:(?:pass|пас)[\s,;]++){{2}}(?:pass|пас)\b               # the end of an auction"""
_readings = lru_cache(maxsize=4096)(scoring.readings)


class Result(NamedTuple):
    """What a tag or a cell says about a deal's contract and score; `None` where it is silent."""

    strain: Strain | None = None
    declarer: tuple[Seat, ...] | None = None
    multiplier: int | None = None
    points: Pair | None = None
    capot: bool | None = None
    is_written: bool | None = None
    outcome: str | None = None
    hanging: int | None = None

    @property
    def contract(self) -> Contract | None:
        """The contract, if its strain and its declarer are both known."""
        if self.strain is None or self.declarer is None:
            return None
        return Contract(self.strain, self.declarer[0], self.multiplier or 1)

    def filled_from(self, other: "Result") -> "Result":
        """With the parts that only the other has. A seat refines a team, a recontra a contra."""
        pairs = zip(self, other, strict=True)
        both = Result._make(theirs if own is None else own for own, theirs in pairs)
        declarer = min(filter(None, (self.declarer, other.declarer)), key=len, default=None)
        multiplier = 4 if (self.multiplier, other.multiplier) == (2, 4) else both.multiplier
        return both._replace(declarer=declarer, multiplier=multiplier)


def parsed(parse: Callable[..., Any], text: str) -> Any:
    """The value, or `None` if the text is not one."""
    try:
        return parse(text)
    except ValueError:
        return None


def parse_number(text: str, what: str) -> int:
    """A small whole number."""
    digits = clean(text, what)
    if not re.fullmatch("[0-9]{1,10}", digits):
        raise refusal(text, what, Message("write a whole number", "number_form"))
    return int(digits)


@lru_cache(maxsize=16)
def parse_rules(text: str) -> Rules:
    """Rules as they print: a preset, then any changes, as in "official, target=101"."""
    words = _words(re.sub(r"\s*+[=:]\s*+", "=", clean(text, "a set of rules"))) or [""]
    words = [f"target={word}" if word.isdigit() else word for word in words]
    preset = "basic" if "=" in words[0] else words.pop(0)
    changes: dict[str, Any] = {}
    for field, _, value in (word.partition("=") for word in words):
        if field not in FIELDS:
            cause = f"{short_repr(field)} is not a rule: use {listed(FIELDS, 'or')}"
            raise NotationError(Message(cause, "not_a_rule", text=short_repr(field)))
        if field in changes:
            raise NotationError(Message(f"the rule {field} is given twice", "twice", name=field))
        changes[field] = parse_number(value, field) if value.isdigit() else _FLAGS.get(value, value)
    return Rules(_PRESET_NAMES.get(preset, preset), **changes)


def parse_suits(text: str) -> list[Strain]:
    """A list of suits, such as "H S"."""
    cleaned = clean(text, "a list of suits")
    return [] if cleaned in _NOTHING else [Strain(word) for word in _words(cleaned)]


def parse_declared(text: str) -> dict[Seat, list[str]]:
    """What the seats named declare, as in "N: none; E: 7H 8H 9H, JS QS KS"."""
    before, *parts = re.split(r"\b(\w++)\s*+:", clean(text, "a list of declarations"))
    if before.strip():
        cause = Message('name the seat first, as in "N: none"', "declared_form")
        raise refusal(text, "a list of declarations", cause)
    declared: dict[Seat, list[str]] = {}
    for name, cards in zip(parts[::2], parts[1::2], strict=True):
        if (seat := Seat(name)) in declared:
            raise NotationError(Message(f"{seat.name} is named twice", "seat_twice", seat=seat))
        declared[seat] = _card_groups(cards)
    return declared


def _card_groups(text: str, separators: str = "+;,") -> list[str]:
    """A seat's declarations. Each separator stands between them, or between the cards of one."""
    if not separators:
        return [text]
    pieces = [piece.strip() for piece in text.split(separators[0])]
    pieces = [piece for piece in pieces if piece not in _NOTHING]
    if pieces and all(parsed(Card, piece) for piece in pieces):
        return [" ".join(pieces)]
    return [group for piece in pieces for group in _card_groups(piece, separators[1:])]


def format_declared(declared: Mapping[str, Sequence[str]]) -> str:
    """The text that `parse_declared` reads."""
    return "; ".join(f"{seat}: {', '.join(groups) or 'none'}" for seat, groups in declared.items())


def parse_version(text: str) -> int:
    """A format version that this release reads."""
    version = parse_number(text, "a format version")
    if not 1 <= version <= FORMAT_VERSION:
        cause = f"the record is in format version {version}, and this release reads versions 1 to "
        cause += f"{FORMAT_VERSION}{'; upgrade belot' if version else ''}"
        raise NotationError(Message(cause, "version", version=version))
    return version


def parse_totals(text: str) -> Pair:
    """Both teams' totals, as in "140:120"."""
    if not (found := re.fullmatch(_POINTS, clean(text, "a pair of totals"))):
        cause = Message('write North-South\'s first, as in "140:120"', "totals_form")
        raise refusal(text, "a pair of totals", cause)
    return Pair(int(found[1]), int(found[2]))


@lru_cache(maxsize=4096)
def parse_result(text: str) -> Result:
    """A result or a part of one, as in "hearts by East, contra, 0:252, capot", "10:6" or "капо"."""
    rest, parts = clean(text, "a tally"), []
    if re.fullmatch(_THROWN_IN, rest):
        return Result(points=Pair(0, 0))
    if re.search(r"(?<![^\s,;:])-[0-9]++\s*+[:/]|[:/]\s*+-[0-9]", rest):
        raise refusal(text, "a tally", Message("points cannot be below zero", "too_small", least=0))
    if re.search(r"\bWE\b", text):
        raise refusal(text, "a tally", vocabulary.ambiguous("WE", "for WE, write NS or EW"))
    for pattern in _RESULT_PARTS:
        parts.append(found := re.search(pattern, rest))
        rest = f"{rest[: found.start()]} {rest[found.end() :]}" if found else rest
    points, declarer, capot, unit, hangs, outcome = parts
    calls = to_calls(re.sub(r"\bбез$", "бк", re.sub(r"[-_,;/|().]", " ", rest).strip()))
    strain = calls.pop(0).strain if calls and calls[0].strain else None
    if tuple(calls) not in _MULTIPLIERS:
        cause = Message("give one strain, then any contra or recontra", "tally_form")
        raise refusal(text, "a tally", cause)
    return Result(
        strain,
        seats_of(declarer[1] or declarer[2]) if declarer else None,
        _MULTIPLIERS[tuple(calls)],
        Pair(int(points[1]), int(points[2])) if points else None,
        capot[1] is None if capot else None,
        unit[1] is not None if unit else None,
        "hanging" if hangs else None if outcome is None else "inside" if outcome[1] else "made",
        int(amount) if hangs and (amount := hangs[1] or hangs[2]) else None,
    )


def _switch(yes: Result, no: Result) -> Callable[[str], Result]:
    """The parser of a tag such as `Contra`: yes or no, the side that did it, or the word itself."""

    def parse(text: str) -> Result:
        flag = _TICKS.get(text.lower(), parsed(seats_of, text))
        return parse_result(text) if flag is None else yes if flag else no

    return parse


def _parse_match_totals(text: str) -> tuple[Pair | None, bool]:
    """The totals, or `None` for a round outside any match, and whether a new match starts."""
    pair, is_new = re.subn(r"(?i)[\s,;]*+(?:new match|нов мач)$", "", text[:100])
    return None if pair.lower() in _NOTHING else parse_totals(pair), bool(is_new)


def _parse_hanging(text: str) -> int:
    is_none = text.lower() in _NOTHING or _FLAGS.get(text.lower()) is False
    return 0 if is_none else scoring.check_hanging(parse_number(text, "a number of hanging points"))


def _parse_play(text: str) -> Sequence[Any]:
    words = text.split()
    return words if len(words) <= 32 and CARD_NUMBERS.keys() >= {*words} else to_cards(text)


PARSERS: dict[Field, Callable[[str], Any]] = {
    Field.VERSION: parse_version,
    Field.RULES: parse_rules,
    Field.TOTALS: _parse_match_totals,
    Field.DEAL: Deal,
    Field.DECLARED: parse_declared,
    Field.QUIET_BELOTS: parse_suits,
    Field.PLAY: _parse_play,
    Field.CLAIM: lambda text: seats_of(text)[0],
    Field.DECLARER: lambda text: Result(declarer=seats_of(text)),
    Field.CONTRA: _switch(Result(multiplier=2), Result(multiplier=1)),
    Field.RECONTRA: _switch(Result(multiplier=4), Result()),
    Field.CAPOT: _switch(Result(capot=True), Result(capot=False)),
    Field.INSIDE: _switch(Result(outcome="inside"), Result()),
    **dict.fromkeys((Field.BIDDING_HANDS, Field.AUCTION), str),  # `Round` reads these.
    **dict.fromkeys((Field.DEALER, Field.LEADER), Seat),
    **dict.fromkeys((Field.HANGING, Field.HANGS), _parse_hanging),
    **dict.fromkeys((Field.TALLY, Field.CONTRACT, Field.RESULT), parse_result),
}
_STRICT_PARSERS = {**PARSERS, Field.AUCTION: to_calls, Field.BIDDING_HANDS: parse_hands}


def field_meant(name: str, value: str) -> Field | None:
    """The field that a tag names, or was meant to name, to judge by its spelling and its value."""
    if (field := field_named(name)) or value in NO_VALUE:
        return field
    if name.lower() in ("multiplier", "множител"):
        return Field.CONTRA
    near, has_points = fields_resembling(name), re.search(r"[0-9]\s*+:\s*+[0-9]", value)
    is_note = name.lower().startswith(("note", "comment", "бележк", "коментар"))
    result = parsed(parse_result, value) if has_points and not is_note else None
    is_tally = (result and result.strain) or (has_points and Field.TALLY in near)
    meant = (field for field in near if parsed(_STRICT_PARSERS[field], value))
    return Field.TALLY if is_tally else next(meant, None)


def check_title(text: str) -> None:
    """Refuse a title with a result, cards or calls in it, as they may be meant to count."""
    said = parsed(parse_result, text)
    has_result = said and said.points and (said.strain or sum(said.points) in (16, 26))
    if has_result or re.search(_DATA, text.lower()):
        cause = f"{short_repr(text)} looks like a result or cards; start a title like it with #"
        raise NotationError(Message(cause, "stray", text=short_repr(text)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def is_too_little(pair: Pair) -> bool:
    """Whether it is less than a suit's pot, or than the half that is written when it hangs."""
    return min(pair) < 0 or 0 < sum(pair) < (15 if all(pair) else 8)


def tally_of(said: Result, is_old: bool, **options: Any) -> Tally:
    """The tally whose points fit: as written, counted in full, or counted as at the table.

    Versions 1 and 2, which are `is_old`, read a full count as one even if it could be written.
    """
    if (pair := said.points) is None:
        raise NotationError(_TALLY_FORM)
    contract, rules, hanging = said.contract, options["rules"], options["hanging"]
    points, is_large = f"{pair.ns}:{pair.ew}", sum(pair) >= LEAST_COUNTED
    strains = [] if said.is_written or not is_large else [contract.strain] if contract else STRAINS
    counts = (scoring.full_count(strain, pair, said.capot, rules) for strain in strains)
    counted = next(filter(None, counts), None)
    options |= {"capot": said.capot, "by_team": len(said.declarer or ()) > 1}
    if contract is None:
        if counted or said.is_written is False or (strains and all(pair)):
            cause = f"{points} could be counted points, which need the strain and the declarer; "
            cause += 'if one deal wrote it, add "written"'
            raise NotationError(Message(cause, "no_declarer", points=points))
        left = _left_hanging(said, pair, rules, hanging)
        if left is None or (is_too_little(pair) and not (said.is_written or is_old)):
            cause = f"no {'such deal' if left is None else 'deal'} writes {points}"
            raise NotationError(Message(cause, "never_written", points=points))
        return Tally(None, written=pair, left_hanging=left, **options)
    may_fit = is_large and said.is_written is None and (contract.multiplier > 1 or hanging > 0)
    fits = may_fit and _readings(contract, pair, hanging, said.capot, rules)
    if counted and fits and not (is_old and counted == pair):
        cause = f'{points} could be written or counted points: add "written" or "counted"'
        raise NotationError(Message(cause, "written_or_counted", points=points))
    if not counted and (fits or said.is_written or not (is_large or said.is_written is False)):
        return Tally(contract, written=pair, **options)
    return Tally(contract, counted or pair, **options)


def _left_hanging(said: Result, pair: Pair, rules: Rules, before: int) -> int | None:
    """What hangs after written points with part of a contract; `None` if no such deal has them."""
    if said.hanging and said.is_written and said.outcome == "hanging":
        return said.hanging
    if said.hanging and 0 in pair and (any(pair) or said.hanging != before):
        for own in (said.hanging - before, said.hanging):  # It may count what hung before.
            if own >= 8 and (abs(own - sum(pair)) <= 1 or not any(pair)):
                return before + own
    if not any(pair) or not (said.strain or said.multiplier or said.outcome):
        return 0
    strains, sides = [said.strain] if said.strain else STRAINS, said.declarer or SEATS[:2]
    amounts = {
        score.hanging
        for terms in product(strains, sides, [said.multiplier] if said.multiplier else (1, 2, 4))
        for score, _ in _readings(Contract(*terms), pair, before, said.capot, rules)
        if said.outcome in (None, score.outcome)
    }
    return 0 if len(amounts) > 1 else max(amounts, default=None)


def format_tally(tally: Tally) -> str:
    """The text that `tally_of` reads back."""
    if tally.contract and tally.points:
        is_open = scoring.is_possible(tally.contract.strain, tally.points, True, tally.rules)
    else:
        is_open = max(tally.written or [0]) >= scoring.least_capot(tally.rules)
    may_be_written = tally.contract and (tally.contract.multiplier > 1 or tally.hanging > 50)
    words = {
        result_text(tally) or "thrown in": True,
        "counted": tally.points and may_be_written,
        "capot": tally.capot,
        "no capot": tally.capot is False and is_open,
        f"{tally.left_hanging} hanging": tally.left_hanging,
    }
    return ", ".join(word for word in words if words[word])


def is_true_of(round: Round | Tally, whole: Result, part: Result) -> bool:
    """Whether one tag, such as `Contract` or `Result`, is true of the round that all tags give."""
    score, contract, capot = round.score, round.contract, was_capot(round)
    points = [whole.points if isinstance(round, Tally) else getattr(score, "points", None)]
    if score or (isinstance(round, Round) and round.is_over):
        points.append(Pair(score.ns, score.ew) if score else Pair(0, 0))
    if contract:
        seats = whole.declarer if isinstance(round, Tally) else (contract.declarer,)
        whole = Result(contract.strain, seats, contract.multiplier, None, capot)
        whole = whole._replace(outcome=score.outcome if score else None)
        counted = part.points and scoring.full_count(
            contract.strain, part.points, capot, round.rules
        )
        if counted and counted in points:
            points.append(part.points)
    elif isinstance(round, Round) and round.auction.calls:
        whole = Result(multiplier=1, capot=False)
    multiplier = 2 if (part.multiplier, whole.multiplier) == (2, 4) else whole.multiplier
    truths = whole.strain, multiplier, whole.capot, whole.outcome
    claims = part.strain, part.multiplier, part.capot, part.outcome
    return (
        all(claim in (None, truth) for claim, truth in zip(claims, truths, strict=True))
        and (part.points is None or part.points in points)
        and (part.declarer is None or not {*part.declarer}.isdisjoint(whole.declarer or ()))
    )
