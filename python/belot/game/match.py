"""A match: rounds until a team reaches the target, and tallies of deals played with real cards."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from belot import Contract, _core
from belot.arguments import check_flag, check_seed, check_type
from belot.cards.deal import Deal, HandsLike
from belot.cards.seats import TEAMS, Pair, Seat, Team
from belot.errors import BelotError, Message, wrong_type
from belot.game.context import NO_NAMES, Context, HasContext, check_context, context_of, names_of
from belot.game.round import Round, round_in_context
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, check_hanging, check_points, counted_score, written_score
from belot.values import Recipe, Shown, assemble, forward, given

_BASIC = Rules()
_RESULT = ("contract", "by_team", "points", "written", "capot", "left_hanging", "dealer")


class Tally(HasContext):
    """The result of a deal without its cards. `Match.add_result` and `add_written` make one.

    Attributes:
        contract: The contract; `None` if the deal was thrown in, or only `written` is known.
        by_team: Whether only the declarers' team is known. `contract` then has either of its seats.
        points: `(ns, ew)` with everything in them, as `score` takes them; `None` if not counted.
        written: `(ns, ew)` as they stand on a score sheet, if given in place of `points`.
        capot: Whether a team took all eight tricks; `None` if neither said nor told by the points.
        dealer: The seat that dealt.
        left_hanging: What hangs after a `written` score that has no contract to tell it.
        score: What is written; `None` if thrown in.
    """

    contract: Contract | None
    by_team: bool
    points: Pair | None
    written: Pair | None
    capot: bool | None
    dealer: Seat
    left_hanging: int
    score: Score | None
    _key = forward(*_RESULT, "_context.key")

    def __new__(
        cls,
        contract: Contract | None,
        points: Iterable[int] | None = None,
        *,
        written: Iterable[int] | None = None,
        by_team: bool = False,
        capot: bool | None = None,
        dealer: Seat | str = "W",
        rules: RulesLike = "basic",
        hanging: int = 0,
        left_hanging: int = 0,
        tags: Mapping[str, str] | None = None,
        totals: Iterable[int] | None = None,
        names: Mapping[Any, str] | None = None,
        comments: Iterable[str] = (),
    ) -> "Tally":
        """Check that a deal can have this result, and score it."""
        context = check_context(rules, hanging, tags, totals, names, comments)
        self = assemble(cls, _context=context, contract=contract, dealer=Seat(dealer))
        left_hanging = check_hanging(left_hanging)
        if left_hanging and (contract is not None or written is None):
            raise BelotError("left_hanging is only for written points that have no contract")
        if points is not None and written is not None:
            raise BelotError("give the counted points or the written ones, not both")
        capot = None if capot is None else check_flag(capot, "capot")
        line = None if written is None else check_points(written, "written")
        if line and (contract is not None or any(line) or left_hanging):
            score, capot = written_score(contract, line, self.hanging, capot, self.rules)
            score = Score(*line, left_hanging, "hanging") if left_hanging else score
        elif contract is None:
            if points is not None or capot:
                raise BelotError("a deal that was thrown in has no points and no capot")
            score, capot, line = None, False, None
        elif points is None:
            raise BelotError("a contract needs its points: give points=(ns, ew)")
        else:
            points = check_points(points)
            score, capot = counted_score(contract, points, self.hanging, capot, self.rules)
        by_team = check_flag(by_team, "by_team") and contract is not None
        self._assign(by_team=by_team, points=points, written=line, capot=capot)
        self._assign(left_hanging=left_hanging, score=score)
        return self

    @property
    def declarer(self) -> Seat | Team | None:
        """The seat that declared, or its team if that is all that is known."""
        if self.contract is None:
            return None
        return self.contract.declarer.team if self.by_team else self.contract.declarer

    def _recipe(self) -> Recipe:
        points = () if self.points is None else (tuple(self.points),)
        options = given(
            rules=short_rules(self.rules),
            hanging=self.hanging,
            **self._context.arguments(),
            written=self.written and tuple(self.written),
            by_team=self.by_team,
            left_hanging=self.left_hanging,
        )
        stated = {"capot": self.capot, "dealer": str(self.dealer)}
        return Recipe(Tally, self.contract, *points, **stated, **options)

    def __str__(self) -> str:
        if self.score is None:
            return "thrown in"
        return f"{result_text(self)}{' with a capot' if self.capot else ''}; {self.score}"


def _tally_in_context(tally: Tally, context: Context) -> Tally:
    """The same result in another context, scored again if that has other rules or hanging."""
    if (tally.rules, tally.hanging) != (context.rules, context.hanging):
        result = {name: getattr(tally, name) for name in _RESULT}
        tally = Tally(**result, rules=context.rules, hanging=context.hanging)
    return assemble(Tally, **vars(tally) | {"_context": context})


def result_text(tally: Tally) -> str:
    """The contract and the points, as in "hearts by East-West, written 6:10"."""
    parts = []
    if tally.contract and tally.declarer:
        parts.append(str(tally.contract).replace(tally.contract.declarer.name, tally.declarer.name))
    if pair := tally.written or tally.points:
        parts.append(f"{'written ' if tally.written else ''}{pair.ns}:{pair.ew}")
    return ", ".join(parts)


class _Link(NamedTuple):
    """A round and those before it. Sharing them makes `add` take the same time at any length."""

    number: int
    round: Round | Tally
    previous: "_Link | None"


class Match(Shown, HasContext):
    """A match's score sheet: its rounds, totals, hanging points, next dealer and winner.

    Args:
        rules: A `Rules` or a preset's name.
        dealer: The seat that deals first.
        hanging: Written points that hang at the start.
        totals: `(ns, ew)` at the start, for a match that is joined in the middle.
        rounds: Finished rounds and tallies to add, in order.
        tags: Free tags that follow those rounds in the record. The next round added takes them.
        comments: The same for comments, such as the title of a match that has no round yet.

    Attributes:
        totals: Each team's written points.
        hanging: The written points that the next deal's winners will collect.
        dealer: The seat that deals next.
        winner: The team that has won; `None` while the match goes on.
    """

    _last: _Link | None
    totals: Pair = forward("_context.totals")
    hanging: int = forward("_context.hanging")
    dealer: Seat
    winner: Team | None

    def __new__(
        cls,
        rules: RulesLike = "basic",
        *,
        dealer: Seat | str = "W",
        hanging: int = 0,
        totals: Iterable[int] = (0, 0),
        rounds: Iterable[Round | Tally] = (),
        tags: Mapping[str, str] | None = None,
        comments: Iterable[str] = (),
    ) -> "Match":
        """Start the match and add any `rounds`."""
        if isinstance(rounds, str) or not isinstance(rounds, Iterable):
            raise wrong_type("rounds", "a list of rounds", rounds)
        dealer, totals = Seat(dealer), check_points(totals, "totals")
        start = check_context(rules, hanging, tags, totals, None, comments)
        self = assemble(cls, _context=start.after(None), _last=None, dealer=dealer, winner=None)
        if self.rules.win_on_capot and _is_decisive(totals, self.rules):
            target = self.rules.target
            text = f"a match to {target} cannot start at {totals.ns}:{totals.ew}: it is won"
            raise BelotError(Message(text, "match_won", target=target))
        for round in rounds:
            self = self.add(round)
        if start.tags or start.comments:
            self._check_running()
            self._assign(_context=self._context._replace(tags=start.tags, comments=start.comments))
        return self

    @property
    def is_over(self) -> bool:
        """Whether a team has won."""
        return self.winner is not None

    @property
    def rounds(self) -> tuple[Round | Tally, ...]:
        """Each `Round` or `Tally` so far, as scored in this match."""
        latest_first, link = [], self._last
        while link is not None:
            latest_first.append(link.round)
            link = link.previous
        return tuple(reversed(latest_first))

    @property
    def scores(self) -> tuple[Score | None, ...]:
        """What each round wrote; `None` for one that was thrown in."""
        return tuple(round.score for round in self.rounds)

    def next_round(
        self,
        *,
        seed: int | None = None,
        deal: Deal | str | None = None,
        bidding_hands: "HandsLike | None" = None,
        tags: Mapping[str, str] | None = None,
    ) -> Round:
        """A fresh round with the match's dealer, rules and hanging points.

        One `seed` serves a whole match: it gives other cards for each round of it.
        """
        self._check_running()
        if seed is not None:
            seed = _core.random_word(check_seed(seed), self._last.number if self._last else 0)
        terms: dict[str, Any] = {"rules": self.rules, "hanging": self.hanging, "tags": tags}
        return Round(self.dealer, deal=deal, seed=seed, bidding_hands=bidding_hands, **terms)

    def add(self, round: Round | Tally) -> "Match":
        """The match with a finished round added, scored on the match's rules and hanging points.

        They take the place of a round's defaults, `"basic"` and 0; any others that differ from the
        match's are refused. The deal moves on from the round's own dealer.
        """
        check_type(round, (Round, Tally), "round", "a Round")
        self._check_running()
        if isinstance(round, Round) and round.turn is not None:
            move = "call" if round.is_bidding else "play"
            text = f"the round is not over: {round.turn.name} is still to {move}"
            raise BelotError(Message(text, "not_over"))
        check_agrees(self, None if round.rules == _BASIC else round.rules, round.hanging or None)
        own, names = context_of(round), zip(names_of(self), names_of(round), strict=True)
        context = self._context._replace(
            tags=tuple(dict(self._context.tags + own.tags).items()),
            earlier_names=tuple([old if new in NO_NAMES else new for old, new in names]),
            comments=self.comments + own.comments,
        )
        if isinstance(round, Tally):
            round = _tally_in_context(round, context)
        else:
            round = round_in_context(round, context)
        after = context.after(round.score)
        last = _Link(self._last.number + 1 if self._last else 1, round, self._last)
        winner = _winner(round, after.totals or self.totals)
        return assemble(Match, _context=after, _last=last, dealer=round.dealer.next, winner=winner)

    def add_result(
        self,
        contract: Contract | None,
        points: Iterable[int] | None = None,
        *,
        capot: bool | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> "Match":
        """The match with a deal played with real cards added; `add_result(None)` if thrown in.

        `points` and `capot` are as `score` takes them.
        """
        return self._add_tally(contract, points=points, capot=capot, tags=tags)

    def add_written(
        self,
        written: Iterable[int],
        contract: Contract | None = None,
        *,
        capot: bool | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> "Match":
        """The match with a line of a paper score sheet added.

        `written` is `(ns, ew)` in tens, with any hanging points that were collected. A `contract`
        has the line checked, and tells whether it leaves points hanging.
        """
        written = check_points(written, "written")
        return self._add_tally(contract, written=written, capot=capot, tags=tags)

    def _add_tally(self, contract: Contract | None, **result: Any) -> "Match":
        result |= {"dealer": self.dealer, "rules": self.rules, "hanging": self.hanging}
        return self.add(Tally(contract, **result))

    def _check_running(self) -> None:
        if self.winner is not None:
            high, low = sorted(self.totals, reverse=True)
            text = f"the match is over: {self.winner.name} won {high}:{low}"
            raise BelotError(Message(text, "match_won", target=self.rules.target))

    @property
    def _key(self) -> tuple[Any, ...]:
        return self._context.key, opening(self), self.rounds

    def _recipe(self) -> Recipe:
        dealer, hanging, totals = opening(self)
        start = given(dealer=str(dealer), hanging=hanging, totals=any(totals) and tuple(totals))
        record = given(rounds=[*self.rounds], tags={**self.tags}, comments=[*self.comments])
        return Recipe(Match, **given(rules=short_rules(self.rules)), **start, **record)


def opening(match: Match) -> tuple[Seat, int, Pair]:
    """The first dealer, and the hanging points and the totals at the start."""
    first = rounds[0] if (rounds := match.rounds) else match
    return first.dealer, first.hanging, first.totals or match.totals


def _is_decisive(totals: Pair, rules: Rules) -> bool:
    """Whether a team has reached the target and is ahead."""
    return max(totals) >= rules.target and totals.ns != totals.ew


def _winner(last: Round | Tally, totals: Pair) -> Team | None:
    """The team that has won, if any, when this round has brought the match to these totals."""
    if not _is_decisive(totals, last.rules) or last.score is None:
        return None
    is_blocked = not last.rules.win_on_capot and was_capot(last)
    if is_blocked is None:
        text = "these points can arise with or without a capot, and the match cannot end on one"
        raise BelotError(Message(f"{text}: say whether it was a capot", "capot_or_not"))
    return None if is_blocked else TEAMS[totals.ew > totals.ns]


def check_agrees(match: Match, rules: Rules | None, hanging: int | None) -> None:
    """Refuse a round's rules or hanging points, where it has any, unless they are the match's."""
    if rules not in (None, match.rules):
        text = f"the round's rules ({rules}) are not the match's ({match.rules})"
        raise BelotError(Message(text, "other_rules"))
    if hanging not in (None, match.hanging):
        text = f"the round has {hanging} hanging from earlier deals, but the match has"
        raise BelotError(Message(f"{text} {match.hanging}", "other_hanging", hanging=match.hanging))


def was_capot(round: Round | Tally) -> bool | None:
    """Whether one team took all eight tricks; `None` if a tally does not tell."""
    if isinstance(round, Tally):
        return round.capot
    return (position := round.position) is not None and position.capot is not None
