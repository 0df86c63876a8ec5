"""The requests that need no stored state: opening deals, solving, studies, advice and reviews."""

import io
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from belot import Deal, Study, View, review, solve, solve_cards, study, study_cards, write
from belot.advice.advise import DEFAULT_SAMPLES, Advice, advise, usual_samples
from belot.board.card_table import EnteredView, moves_of, open_table, result_of, seat_table
from belot.board.fields import Fields, Line, Reply, error_context, fields_of
from belot.cards.card import cards_of, spaced, to_cards
from belot.cards.contracts import PASS, SUITS, Call, Contract, Strain, to_calls
from belot.cards.dealing import deals, patterns_of
from belot.cards.seats import SEATS, TEAMS, Seat
from belot.display.blocks import attributes
from belot.display.reviews import DECISION_FIELDS
from belot.display.rounds import played_tricks
from belot.errors import BelotError, Message
from belot.game.round import Round, replay, round_setup
from belot.records.reading import Reader
from belot.solver.table import OpenAuction, Par, card_results, table

MAX_ROUNDS = 1_000
MAX_ADVICE_SAMPLES = 5_000
MAX_REVIEW_SAMPLES = 1_000
MAX_STUDY_DEALS = 40_000
DEFAULT_STUDY_DEALS = 1_000
_SEED = 1  # fixed, so that a bookmark shows the same figures again


def picked(fields: Fields) -> Reply:
    """The deal with the cards that each seat was given, and any others shuffled."""
    with error_context("text"):
        deal = next(deals(1, hands=_hands(fields)))
    return opened_round(Round(deal=deal, **fields.terms()))


def pasted(fields: Fields) -> Reply:
    """One deal in any notation, or the text of a record."""
    with error_context("text"):
        if "[" in fields["text"]:
            return uploaded(fields["text"].encode(errors="replace"), fields, "utf-8")
        return opened_round(Round(deal=Deal(fields["text"]), **fields.terms()))


def uploaded(contents: bytes, fields: Fields, encoding: str | None = None) -> Reply:
    """A file's own bytes, so that the reader can detect their encoding."""
    stream, terms = io.BytesIO(contents), fields.terms()
    stream.name = fields["name"] or "…"
    return opened_file(Reader(stream, terms["rules"], encoding, dealer=terms["dealer"]))


def opened_round(round: Round) -> Reply:
    """The same reply as `opened_file`, for one round."""
    return {"rounds": [_entry(1, round)]}


def opened_file(reader: Reader) -> Reply:
    """A file's rounds, numbered as on its score sheet."""
    items = [entry.round for entry in islice(reader.entries(), MAX_ROUNDS + 1)]
    if len(items) > MAX_ROUNDS:
        text = f"{reader.name} has more than the {MAX_ROUNDS:,} rounds that a board takes"
        raise BelotError(Message(text, "too_many_rounds", most=MAX_ROUNDS))
    rounds = [_entry(n, r) for n, r in enumerate(items, start=1) if isinstance(r, Round)]
    if not rounds:
        raise BelotError(Message(f"{reader.name} holds no deals", "no_deals"))
    write(written := io.StringIO(), items)
    return {"rounds": rounds, "record": written.getvalue()}


def _entry(number: int, round: Round) -> Reply:
    summary = {"number": number, "contract": round.contract, "score": round.score}
    return summary | {"fields": fields_of(round)}


def record(fields: Fields) -> Reply:
    """The line being followed, as the text of a record with any match score before it."""
    write(text := io.StringIO(), fields.round(fields.lines()[1]))
    return {"record": text.getvalue()}


def open_position(fields: Fields) -> Reply:
    """The table, the line being followed, and each legal move's value, the best score first."""
    _, followed, so_far = fields.lines()
    now, end = fields.round(so_far), fields.round(followed)
    values = list(_move_values(now, now.turn)) if now.turn else []
    moves = moves_of(end.auction, played_tricks(end))
    return {"table": open_table(now), "moves": moves, "values": values}


def strains(fields: Fields) -> Reply:
    """The six strains, the par, and the shortest auction that gives each team each strain."""
    round = fields.round()
    par = Par(table(round, threads=1), hanging=round.hanging)
    passes = {team: [] if round.auction.leader.team is team else [PASS] for team in TEAMS}
    auctions = {s: {t: [*passes[t], Call(s), PASS, PASS, PASS] for t in TEAMS} for s in par.table}
    return {"table": OpenAuction(par.table, par.hanging).table(), "par": par, "auctions": auctions}


def graph(fields: Fields) -> Reply:
    """North-South's written difference with best play, before each real move and at the end."""
    end = fields.round(fields.lines()[0])
    auction = OpenAuction(table(end, threads=1), end.hanging)

    def value(round: Round) -> int:
        if round.position is None:
            return auction.best(round.auction).worth().written
        score = round.score or solve(round.position, goal="score", hanging=round.hanging).score
        assert score is not None
        return score.ns - score.ew

    rounds = [*(before for before, _ in replay(end)), end]
    return {"values": list(map(value, rounds)), "calls": len(end.auction.calls)}


def _move_values(round: Round, seat: Seat) -> Iterator[Reply]:
    """Each card's margin and score with best play, or each call's written difference."""
    if position := round.position:
        margins, cards = solve_cards(position), card_results(position, round.hanging)
        for card in sorted(margins, key=lambda card: cards[card].worth(seat).written, reverse=True):
            yield {"move": card, "value": margins[card], "score": cards[card].score}
    else:
        calls = OpenAuction(table(round, threads=1), round.hanging).call_results(round.auction)
        for call in sorted(calls, key=lambda call: calls[call].worth(seat), reverse=True):
            contract = round.auction.call(calls[call].calls).contract
            yield {"move": call, "value": calls[call].worth().written, "contract": contract}


def study_hands(fields: Fields) -> Reply:
    """Each seat's typed pattern as a list of cards, in which "xS" is any spade."""
    hands: Reply = {}
    for name, mask, counts in zip(map(str, SEATS), *patterns_of(_hands(fields)), strict=True):
        wildcards = [f"x{suit}" for suit in SUITS for _ in range(counts[int(suit)])]
        hands[name] = spaced([*cards_of(mask), *wildcards])
    return hands


def _hands(fields: Fields) -> dict[str, str]:
    """The seats' patterns. Each is checked alone first, so that an error names its field."""
    hands = {seat: fields[seat] for seat in map(str, SEATS) if fields[seat]}
    for seat, pattern in hands.items():
        with error_context(seat):
            patterns_of({seat: pattern})
    return hands


def study_results(fields: Fields) -> Reply:
    """One contract: after each of the `leads`, or as a whole and `by` a seat's number of trumps."""
    strain, by = fields.read("strain", Strain), fields.get("by", Seat, None)
    known = _hands(fields), Contract(strain, fields.read("declarer", Seat))
    terms = {"leader": fields.read("leader", Seat), "rules": fields.terms()["rules"]}
    terms |= {"seed": _SEED, "progress": False}
    most = fields.count("deals", DEFAULT_STUDY_DEALS, least=1, most=MAX_STUDY_DEALS)
    whole = study(*known, **terms)  # which solves nothing yet
    fitting = whole.deal_count if whole.is_exact else None
    terms |= {"samples": None if fitting and fitting <= most else most}
    if fields["leads"]:
        return {"parts": _rows(study_cards(*known, **terms))}
    whole = study(*known, **terms)
    parts = whole.by(lambda deal: len(deal[by][strain])) if by else {}
    (row,) = _rows({strain: whole})
    return {"whole": row, "parts": _rows(parts), "is_exact": whole.is_exact, "fitting": fitting}


def _rows(studies: Mapping[Any, Study]) -> list[Reply]:
    goals = "makes capot score"
    return [{"key": k, "deals": s.deal_count} | attributes(s, goals) for k, s in studies.items()]


def seat_position(fields: Fields) -> Reply:
    """The table as one seat sees it, and the line being followed."""
    _, followed, so_far = fields.lines()
    if not fields["deal"]:
        entered = EnteredView(fields)
        return {"moves": entered.table(followed), "table": entered.table(so_far)}
    now, end = fields.round(so_far), fields.round(followed)
    is_assumed = now.contract is None and not round_setup(now).stated_fives
    shown = seat_table(_view(fields)) | {"result": result_of(now), "is_assumed": is_assumed}
    if now.is_over:  # A claim ends the round with tricks that nobody played.
        shown |= moves_of(now.auction, played_tricks(now))
    return {"table": shown, "moves": moves_of(end.auction, played_tricks(end))}


def entered_line(fields: Fields) -> Reply:
    """The form's `calls` and `played`, in any notation, as a line that fits its other fields."""
    line: Line = [*fields.get("calls", to_calls, []), *fields.get("played", to_cards, [])]
    EnteredView(fields).view(line, is_whole=True)
    return {"line": spaced(line), "at": str(len(line))}


def advice(fields: Fields) -> Reply:
    """The advice, and for each move a typical deal with that move as a branch off the best."""
    view, reasons = _view(fields), dict[object, Reply]()
    found = advice_on(view, fields)
    for why in (found.explain(option.move) for option in found):
        typical = fields_of(why.best_round, view.totals) | {"branch": fields_of(why.round)["line"]}
        typical |= {"seat": str(view.seat), "at": str(len(view.calls) + len(view.played))}
        scores = {"score": why.round.score, "best_score": why.best_round.score}
        reasons[why.move] = attributes(why, "reason loses gains") | {"fields": typical, **scores}
    return {"advice": found, "reasons": reasons}


def advice_on(view: View, fields: Fields) -> Advice:
    """Advice from as many samples as the request asks for."""
    samples = fields.count("samples", usual_samples(view), least=1, most=MAX_ADVICE_SAMPLES)
    return advise(view, samples=samples, seed=_SEED, progress=False)


def verdicts(fields: Fields) -> Reply:
    """One seat's decisions in the real line, each with the number of moves before it."""
    samples = fields.count("samples", DEFAULT_SAMPLES, least=1, most=MAX_REVIEW_SAMPLES)
    round, seat = fields.round(fields.lines()[0]), fields.read("seat", Seat)
    found = review(round, seats=seat, samples=samples, seed=_SEED, progress=False)
    at = {d: len(d.view.calls) + len(d.view.played) for d in found}
    return {"decisions": [attributes(d, DECISION_FIELDS) | {"at": at[d]} for d in found]}


def _view(fields: Fields) -> View:
    *_, line = fields.lines()
    if fields["deal"]:
        return fields.round(line).view(fields.get("seat", Seat, Seat("S")))
    if view := EnteredView(fields).view(line):
        return view
    raise BelotError(Message("the seat's cards at this point are not all known", "hand_unknown"))
