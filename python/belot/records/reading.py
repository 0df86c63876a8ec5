"""The one reader: each group of tags becomes a round, with the context of its match."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import reduce
from itertools import chain, islice
from typing import Any, NamedTuple

from belot import Card, Deal, Position, Round, Strain
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, short_repr
from belot.game.context import NO_NAMES, Field, Names, names_after, names_argument, names_of
from belot.game.match import Match, Tally, check_agrees, opening
from belot.records import fields
from belot.records.deal_lists import first_deal, mentions_cards, read_list
from belot.records.fields import NO_VALUE, PARSERS, Result
from belot.records.score_sheets import read_sheet
from belot.records.sources import MAX_HEAD_LINES, REMARK, RULED, Line, PathOrStream, Source
from belot.records.tagged import CARD_FIELDS, COMMENT, Tag, opens_tag, read_record
from belot.rules.bidding import Auction, shortest_calls
from belot.rules.presets import Rules, RulesLike

_TERMS = {Field.DEALER, Field.RULES, Field.HANGING, Field.TOTALS}
_ROUNDS_THAT_MAKE_A_MATCH = 100
_BASIC = Rules()


class Entry(NamedTuple):
    """A round as read. `is_bare` if nothing says who deals; `strain` if it has no declarer."""

    round: Round | Tally
    is_bare: bool = False
    strain: Strain | None = None


def read(
    source: PathOrStream,
    *,
    rules: "RulesLike | None" = None,
    encoding: str | None = None,
    column: str | int | None = None,
    running: bool | None = None,
) -> Iterator[Round | Tally]:
    """The rounds of a record, a score sheet or a list of deals, checked by the rules.

    A result without cards comes as a `Tally`. Rounds that are plainly a match carry its totals
    and hanging points.

    Args:
        source: A path or an open file: text, CSV, Excel or OpenDocument.
        rules: The rules for rounds that the file gives none for.
        encoding: Needed only for text that is not in Unicode, Windows-1251 or Windows-1252.
        column: A column's heading, or its number from 1. Needed only if several hold deals.
        running: Whether a sheet's rows are running totals. Needed only if it fits both readings.
    """
    return Reader(source, rules, encoding, column, running).rounds()


def read_matches(
    source: PathOrStream,
    *,
    rules: "RulesLike | None" = None,
    encoding: str | None = None,
    running: bool | None = None,
) -> Iterator[Match]:
    """The rounds that `read` gives, as matches. Every round must be finished."""
    return Reader(source, rules, encoding, None, running).matches()


def read_deals(
    source: PathOrStream, *, column: str | int | None = None, encoding: str | None = None
) -> Iterator[Deal]:
    """The deal of each round that `read` gives with its cards."""
    rounds = read(source, column=column, encoding=encoding)
    return (round.deal for round in rounds if isinstance(round, Round))


class Reader:
    """One pass over a file. `dealer` is for the deals that name none.

    Without a `Totals` tag, rounds are a match if each follows the last. They are held back until
    the match ends, since one that does not follow makes them all a collection of separate rounds.
    """

    def __init__(
        self,
        source: PathOrStream,
        rules: "RulesLike | None" = None,
        encoding: str | None = None,
        column: str | int | None = None,
        running: bool | None = None,
        dealer: Seat | str = "W",
    ) -> None:
        self.source, self._dealer = Source(source, encoding, column, running), Seat(dealer)
        self.name = self.source.name
        self._default = self._rules = None if rules is None else Rules(rules)
        self._names, self._next = NO_NAMES, Seat("W")
        self._match: Match | None = None
        self._spare: _Draft | None = None  # Totals with no round. The next round takes their text.
        self._held: list[tuple[_Draft, Entry]] = []
        self._wants_matches = False  # Every round must be part of a match.
        self._is_sure = False  # The current match is known to be one, so no round is held back.
        self._is_match = False  # The rounds held back are to be given with their match's context.
        self._is_collection = False  # Rounds are separate until a `Totals` tag starts a match.

    def entries(self) -> Iterator[Entry]:
        """Each round, as soon as its context is known."""
        return (item for item in self._items() if isinstance(item, Entry))

    def rounds(self) -> Generator[Round | Tally, None, Match | None]:
        """Each round alone. If totals follow the last, it returns their match, for `write`."""
        yield from (entry.round for entry in self.entries())
        return self._match if self._spare else None

    def matches(self) -> Iterator[Match]:
        """Each match. Here every round is taken to be part of one."""
        self._wants_matches = True
        return (item for item in self._items() if isinstance(item, Match))

    def _items(self) -> Iterator[Entry | Match]:
        try:
            for lines in self.source.parts():
                for draft in map(_Draft, _groups(self.source, lines, self._default or _BASIC)):
                    self.source.held = 0, 0
                    try:
                        yield from self._step(draft)
                    except BelotError as error:
                        raise self.source.error(draft.at, error) from None
        except BelotError:
            yield from self._release()  # The rounds before a fault are still given.
            raise
        if self._spare:
            self._match = self.source.at(self._spare.line, self._spare.ending, self._match)
        yield from self._start(self._match)

    def _step(self, draft: "_Draft") -> Iterator[Entry | Match]:
        draft.parse()
        if self._spare and self._wants_matches and draft.values.get(Field.TOTALS, (0, 0))[1]:
            self._match, self._spare = self._spare.ending(self._match), None
            self._names = names_after(tuple(self._match.tags.items()), self._names)
        if draft.tags[0].opens_file:  # Files joined end to end do not share their rules or names.
            self._rules, self._names = self._default, NO_NAMES
        self._rules = draft.values.get(Field.RULES, self._rules)
        draft.rules, draft.names = self._rules or _BASIC, self._names
        draft.default_dealer = self._dealer if draft.has_cards else self._next
        yield from self._find_match(draft)
        if above := self._spare:
            draft.comments, draft.free = above.comments + draft.comments, above.free | draft.free
        if draft.values.keys() <= _TERMS and Field.TOTALS in draft.values and not draft.parts:
            self._next, self._spare = draft.get(Field.DEALER) or self._next, draft
            return
        self._spare = None
        entry = draft.entry(match := self._match)
        round, self._match = entry.round, None
        self._names, self._next = names_of(round), round.dealer.next
        if match is None:
            yield entry
            return
        if round.hanging != match.hanging:
            match = Match(match.rules, hanging=round.hanging, totals=match.totals)
        self._is_sure |= self._wants_matches or (isinstance(round, Tally) and bool(round.written))
        if self._wants_matches or isinstance(round, Tally) or round.is_over:
            with nullcontext() if self._is_sure else suppress(BelotError):
                self._match = match.add(round)
        self._is_match |= bool(self._held) or self._is_sure
        self._is_collection = self._match is None  # No round can follow one with no score.
        self._held.append((draft, entry))
        if self._match and self._match.is_over:
            yield from self._start(None)
        elif self._is_sure or len(self._held) >= _ROUNDS_THAT_MAKE_A_MATCH:
            yield from self._release()

    def _find_match(self, draft: "_Draft") -> Iterator[Entry | Match]:
        """Go on with the match, start a new one, or leave the round outside any."""
        totals, is_new = draft.get(Field.TOTALS) or (None, False)
        match, rules, hanging = self._match, draft.rules, draft.values.get(Field.HANGING)
        is_outside = Field.TOTALS in draft.values and totals is None
        if totals and draft.ends_at(totals, match):
            totals = None
        if totals and match and totals != match.totals and not is_new:
            is_new = draft.tags[0].opens_file or (draft.version == 2 and not self._wants_matches)
            if not is_new:
                cause = f"the match is at {match.totals.ns}:{match.totals.ew} before this round; "
                cause += 'to start another, add "new match" to Totals, or a title such as "Game 2"'
                cause = Message(cause, "other_totals", **match.totals._asdict())
                raise draft.error(Field.TOTALS, cause)
        if (is_new or not match) and (totals or not self._is_collection):
            dealer = draft.values.get(Field.DEALER, self._next)
            match = Match(rules, dealer=dealer, hanging=hanging or 0, totals=totals or (0, 0))
            yield from self._start(match)
        self._is_sure |= bool(totals)
        draft.at, follows = draft.line, False
        if match:
            with nullcontext() if self._wants_matches else suppress(BelotError):
                check_agrees(match, self._rules, hanging)
                follows = self._is_sure or not self._held or draft.is_dealt_by(match.dealer)
        if not self._wants_matches and (is_outside or not follows):
            self._is_match = False
            yield from self._start(None)
            self._is_collection = True

    def _start(self, match: Match | None) -> Iterator[Entry | Match]:
        """End the current match, and go on with this one."""
        yield from self._release()
        if self._match:
            yield self._match
        self._match, self._is_sure, self._is_collection = match, False, False

    def _release(self) -> Iterator[Entry]:
        held, self._held = self._held, []
        return (entry if self._is_match else draft.entry(None) for draft, entry in held)


def _groups(source: Source, lines: Iterator[Line], rules: Rules) -> Iterator[list[Tag]]:
    """The tags of each round. The first lines tell a record, a list and a sheet apart."""
    head, filled, is_list, column = list[Line](), 0, False, source.column
    for number, text in lines:
        head.append((number, text))
        if opens_tag(text) and column is None:
            return read_record(source, chain(head, lines))
        filled += not (RULED.fullmatch(text) or REMARK.match(text))
        is_list = not COMMENT.match(text) and "{" not in text and mentions_cards(text, least=24)
        if is_list or filled > MAX_HEAD_LINES:
            break
    if sum(text.count('"') for _, text in head) % 2:  # A quoted cell may have line breaks in it.
        head += islice(lines, MAX_HEAD_LINES)
    if column is None and not is_list and (sheet := read_sheet(source, head, lines, rules.target)):
        return _with_comments(source, sheet)
    if first := first_deal(head):
        return _with_comments(source, read_list(source, head, lines, first))
    if source.has_worksheets and not any(re.search(r"[0-9]\t++[0-9]", text) for _, text in head):
        return iter([])  # A worksheet of notes.
    if column is not None:
        raise source.error(1, f"there is no column {short_repr(column)}")
    return read_record(source, chain(head, lines))


def _with_comments(source: Source, table: Iterator[list[Tag] | str]) -> Iterator[list[Tag]]:
    """A table's rounds. Each takes the comments above it, and the last one those below it too."""
    source.is_table, held, comments = True, list[list[Tag]](), list[str]()
    try:
        for item in table:
            if isinstance(item, str):
                comments.append(COMMENT.sub("", item, 1) if REMARK.match(item) else item)
                continue
            yield from held
            item[0].comments[:0], held, comments = comments, [item], []
    except BelotError:
        yield from held
        raise
    for tags in held:
        tags[-1].comments.extend(comments)
        yield tags


class _Draft:
    """The tags of one round. `at` is the line of the tag in use, for any error that it causes."""

    rules: Rules
    names: Names
    default_dealer: Seat

    def __init__(self, tags: list[Tag]) -> None:
        self.tags, self.version = tags, tags[-1].version
        self.at = self.line = tags[0].line
        self.values, self.lines = dict[Field, Any](), dict[Field, int]()
        self.parts, self.free = list[tuple[Tag, Result]](), dict[str, str]()
        self.comments = [comment for tag in tags for comment in tag.comments]

    def parse(self) -> None:
        """Read each tag's value. Two tags for the same thing must agree."""
        for tag in self.tags:
            name, text, field, self.at = tag[:4]
            is_old = tag.version in (1, 2)
            if field is None:
                meant = not (is_old or name.startswith('"')) and fields.field_meant(name, text)
                if meant:
                    cause = f"{short_repr(name)} looks like {meant.tag}: write that, or put the "
                    cause += "name in quotes if it is free text"
                    facts = {"text": short_repr(name), "tag": meant.tag}
                    raise NotationError(Message(cause, "misspelt", **facts))
                name = name.strip('"')
                self.free[name] = f"{self.free[name]}\n{text}" if name in self.free else text
            elif text not in NO_VALUE:
                if is_old and "WE" in text:  # It used to mean West-East.
                    text = re.sub(r"\bWE\b", "EW", text)
                value = PARSERS[field](text)
                if field is Field.LEADER:
                    field, value = Field.DEALER, value.partner.next
                if isinstance(value, Result):
                    self.parts.insert(0 if field is Field.TALLY else len(self.parts), (tag, value))
                elif self.values.setdefault(field, value) != value:
                    raise self._disagreement(tag)
                self.lines[field] = self.at
        self.has_cards = not CARD_FIELDS.isdisjoint(self.values)

    def get(self, field: Field) -> Any:
        """A field's value, or `None`. Errors from here on name its line."""
        self.at = self.lines.get(field, self.line)
        return self.values.get(field)

    def error(self, field: Field, cause: str | None = None) -> NotationError:
        """An error at a field's line; by default, that the round lacks it."""
        self.get(field)
        lacks = f"the round that starts here has no {field.tag} tag"
        return NotationError(cause or Message(lacks, "no_tag", tag=field.tag))

    def _disagreement(self, tag: Tag) -> NotationError:
        self.at, text = tag.line, short_repr(tag.value)
        cause = f"the rest of the round does not agree with {short_repr(tag.name)}, which is {text}"
        return NotationError(Message(cause, "disagrees", tag=tag.name, text=text))

    def ends_at(self, totals: Pair, match: Match | None) -> bool:
        """Whether a typed `Totals` tag stands last, and is the score after the round."""
        if self.version is None and len(self.lines) > 1 and list(self.lines)[-1] is Field.TOTALS:
            with suppress(BelotError):
                match = match or Match(self.rules)
                return match.add(self.entry(match).round).totals == totals
        return False

    def is_dealt_by(self, dealer: Seat) -> bool:
        """Whether the round can come next when this seat is to deal. Typed tallies always can."""
        stated = self.values.get(Field.DEALER)
        return stated is dealer or (not self.has_cards and (stated is None or self.version is None))

    def entry(self, match: Match | None) -> Entry:
        """The round, in a match or on its own, checked against every tag."""
        said = reduce(Result.filled_from, [part for _, part in self.parts] or [Result()])
        hangs = self.values.get(Field.HANGS, said.hanging)
        before = self.values.get(Field.HANGING, match.hanging if match else 0)
        comments = [*self.comments]
        if self.parts and said.contract is None and Field.AUCTION not in self.values:
            # A strain, a declarer or a contra that makes no whole contract is kept as a comment.
            words = (tag for tag, part in self.parts if any(part[:3]) or part.outcome)
            comments += [f"{tag.name}: {tag.value}" for tag in words if not said.hanging]
        options = {"rules": self.rules, "hanging": before, "totals": match and match.totals}
        options |= {"tags": self.free or None, "comments": comments}
        options["names"] = None if self.names == NO_NAMES else names_argument(self.names)
        build = self._round if self.has_cards else self._tally
        entry = build(said if hangs is None else said._replace(hanging=hangs), options)
        if hangs is not None:  # It may be what hangs afterwards, this deal's part, or what hung.
            after = score.hanging if (score := entry.round.score) else before
            if hangs not in (after, after - before, before or None):
                if Field.HANGING in self.values or (match and match.rounds):
                    named = (tag for tag in self.tags if tag.field is Field.HANGS)
                    raise self._disagreement(next(named, None) or self.parts[0][0])
                self.values[Field.HANGING] = hangs  # They are from before the first deal.
                return self.entry(match)
        for tag, part in self.parts:
            if tag.field is not Field.TALLY and not fields.is_true_of(entry.round, said, part):
                raise self._disagreement(tag)
        self.at = self.line
        return entry

    def ending(self, match: Match | None) -> Match:
        """The match, with these free tags and comments after its last round."""
        match = match or Match(self.rules)
        dealer, hanging, totals = opening(match)
        record: Any = {"rounds": match.rounds, "tags": self.free, "comments": self.comments}
        return Match(match.rules, dealer=dealer, hanging=hanging, totals=totals, **record)

    def _tally(self, said: Result, options: dict[str, Any]) -> Entry:
        if Field.CLAIM in self.values:
            cause = Message("a claim needs the round's cards, not a tally", "no_tag", tag="Deal")
            raise self.error(Field.CLAIM, cause)
        if not self.parts:
            raise self.error(Field.DEAL)
        self.at = self.parts[0][0].line
        dealer = self.values.get(Field.DEALER, self.default_dealer)
        return Entry(fields.tally_of(said, self.version in (1, 2), dealer=dealer, **options))

    def _round(self, said: Result, options: dict[str, Any]) -> Entry:
        dealer, deal, cards = map(self.values.get, (Field.DEALER, Field.DEAL, Field.PLAY))
        if dealer is None and deal and cards and said.contract:
            dealer = next(seat for seat in SEATS if cards[0] in deal[seat]).partner.next
        if dealer is None and (cards or (Field.AUCTION in self.values)):
            raise self.error(Field.DEALER)
        is_bare, dealer = dealer is None and not said.contract, dealer or self.default_dealer
        calls = self.get(Field.AUCTION) or (said.contract and shortest_calls(dealer, said.contract))
        calls = calls or ("pass pass pass pass" if said.points == (0, 0) else "")
        auction = Auction(dealer, calls)
        if deal is None:
            if len(cards := self.get(Field.PLAY) or ()) != 32 or auction.contract is None:
                raise self.error(Field.DEAL)
            deal = _deal_of_play(cards, auction.contract.strain, auction.leader)
        options["bidding_hands"] = self.get(Field.BIDDING_HANDS)
        round = self._played(Round(dealer, deal=deal, calls=calls, **options))
        if not auction.calls and (said.points or said.outcome or said.capot):
            raise self.error(Field.AUCTION)
        return Entry(round, is_bare, None if auction.calls else said.strain)

    def _played(self, round: Round) -> Round:
        for seat, declarations in (self.get(Field.DECLARED) or {}).items():
            round = round.declare(seat, *declarations)
        for suit in self.get(Field.QUIET_BELOTS) or ():
            round = round.withhold_belot(suit)
        try:
            for card in self.get(Field.PLAY) or ():
                round = round.play(card)
        except IllegalMoveError as error:
            trick = len(round.played) // len(SEATS) + 1
            cause = Message(f"in trick {trick}, {error}", "in_trick", trick=trick, cause=error)
            raise IllegalMoveError(cause if round.legal_cards else error.args[0]) from None
        return round.claim(side) if (side := self.get(Field.CLAIM)) else round


def _deal_of_play(cards: Sequence[Card | str], strain: Strain, leader: Seat) -> Deal:
    """The deal that all 32 cards, in the order played, came from."""
    hands: dict[Seat, list[Card | str]] = {seat: [] for seat in SEATS}
    for start in range(0, len(cards), len(SEATS)):
        trick = cards[start : start + len(SEATS)]
        held = {SEATS[place % 4]: [card] for place, card in enumerate(trick, int(leader))}
        for seat in SEATS:
            hands[seat] += held[seat]
        leader = Position.ending(held, strain, leader=leader).play(trick).tricks[0].winner
    return Deal(hands)
