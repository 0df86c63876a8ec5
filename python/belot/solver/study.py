"""Studies of a partly known deal: reading what is known, and listing or drawing the deals."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from itertools import islice
from math import factorial, prod
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_choice, check_count, check_flag, check_seed, check_type
from belot.cards.card import PACK_SIZE, Card, CardsLike, to_cards
from belot.cards.contracts import STRAINS, Contract, Strain
from belot.cards.deal import Deal, deal_of
from belot.cards.dealing import DEFAULT_TRIES, Sieve
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.patterns import Patterns, PatternsLike, patterns_of
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, IllegalMoveError, Message
from belot.game.view import View, moves_to_choose_from, sampler_of
from belot.progress import progress_bar
from belot.rules.play import Position
from belot.rules.presets import Rules, RulesLike
from belot.solver.estimates import Reals
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.networks import DealSampler, weights_of
from belot.solver.studies import CardStudies, Sample, SolvedDeals, Studies, Terms

Batch: TypeAlias = tuple[NDArray[np.uint32], Reals]
"""Deals and their weights."""

MAX_EXACT = 40_000
DEFAULT_SAMPLES = 10_000
_MAX_SAMPLES = 10_000_000
_BATCH = 2_500
_WEIGHTED_TRIES = 20_000  # A weighted deal takes tens of times as long to draw.


class _Source(NamedTuple):
    """The deals that fit. `count` may be less than their number if it is above `MAX_EXACT`."""

    count: int
    list_all: Callable[[], Batch]
    draw: Callable[[int, int], Batch]
    """So many deals from a place in the seed's sequence on."""
    tries: int = DEFAULT_TRIES


def study(
    known: PatternsLike | View,
    contract: Contract | Strain | str | None = None,
    *,
    leader: Seat | str | None = None,
    played: CardsLike = (),
    rules: "RulesLike | None" = None,
    where: Callable[[Deal], object] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    weighted: bool = True,
    play: Literal["solver", "network"] = "solver",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> Any:
    """Solve the deals that fit what is known. The deals are chosen now, and solved on first use.

    The result is a `Study`, or with no contract a `Studies` of the six strains on the same deals.
    `seed` is that of `deals`, and the options from `threads` on are those of `tables`.

    Args:
        known: Hands or patterns by seat, as dealt, such as `{"S": "J9x.Ax.."}`; or a `View`, which
            brings its own leader, play and rules, and after the auction its contract.
        contract: The contract. A bare strain is declared by South, or by the view's seat.
        leader: The seat that leads to the first trick; South by default.
        played: The cards played so far.
        rules: A `Rules` or a preset's name; `basic` by default.
        where: Keeps only the deals for which it returns true.
        samples: How many deals to draw. By default every deal is solved if no more than 40,000
            fit, and otherwise 10,000 are drawn.
        weighted: From a view, whether to favour the deals that explain the others' moves.
        play: `"solver"` plays with open cards. With `"network"` each seat sees only its own.
    """
    runner = Runner(threads, executor, max_pending, progress)
    all_terms, source = _read(known, contract, leader, played, rules, play, weighted, seed, runner)
    sample = _choose(source, where, samples, runner)
    studies = {t.contract.strain: SolvedDeals(t, sample, runner).study() for t in all_terms}
    return Studies(studies, "strain") if len(studies) > 1 else studies.popitem()[1]


def study_cards(
    known: PatternsLike | View,
    contract: Contract | Strain | str | None = None,
    *,
    leader: Seat | str | None = None,
    played: CardsLike = (),
    rules: "RulesLike | None" = None,
    where: Callable[[Deal], object] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    weighted: bool = True,
    play: Literal["solver", "network"] = "solver",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> CardStudies:
    """A study for each legal card of the seat on turn, all on the same deals.

    That seat's hand must be known in full. The arguments are those of `study`.
    """
    runner = Runner(threads, executor, max_pending, progress)
    all_terms, source = _read(known, contract, leader, played, rules, play, weighted, seed, runner)
    if len(all_terms) > 1:
        raise BelotError("study_cards needs a contract, such as Contract('H', declarer='S')")
    if isinstance(known, View):
        moves_to_choose_from(known)
        seat, count, cards = known.seat, len(known.hand), known.legal_cards
    else:
        position = all_terms[0].position(source.draw(0, 1)[0][0])
        assert position.turn is not None
        seat, cards = position.turn, position.legal_cards
        count = patterns_of(known).named[int(seat)].bit_count()
    if count < HAND_SIZE:
        text = f"{seat.name} is on turn, so all 8 of its cards must be named, not {count}"
        raise BelotError(Message(text, "turn_not_known", seat=seat, count=count))
    sample = _choose(source, where, samples, runner)
    deals = SolvedDeals(all_terms[0], sample, runner, cards)
    return CardStudies({card: deals.study(card) for card in deals.cards}, "card")


def _read(
    known: PatternsLike | View,
    contract: Contract | Strain | str | None,
    leader: Seat | str | None,
    played: CardsLike,
    rules: "RulesLike | None",
    play: str,
    weighted: bool,
    seed: int | None,
    runner: Runner,
) -> tuple[list[Terms], _Source]:
    """The terms of each contract to study, and the source of their deals."""
    play, cards = check_choice(play, "play", ("solver", "network")), tuple(to_cards(played))
    weighted, seed, threads = (
        check_flag(weighted, "weighted"),
        check_seed(seed),
        runner.local_threads,
    )
    if isinstance(known, View):
        if known.is_over:
            raise BelotError("the deal is over: there is nothing to study")
        if cards or (leader, rules) != (None, None) or (known.contract and contract is not None):
            raise BelotError("a view brings its own leader, play, rules and any contract")
        contracts = _contracts(known.contract or contract, known.seat)
        facts = known.leader, known.rules, known.played, play, f"{known.seat}:{known.hand}", known
        return [Terms(c, *facts) for c in contracts], _from_view(known, weighted, seed, threads)
    check_type(known, Mapping, "what is known", "a View, or hands such as {'S': 'J9x.Ax..'}")
    patterns, contracts = patterns_of(known), _contracts(contract, SEATS[0])
    if cards and contract is None:
        raise BelotError("cards have been played, so the study needs their contract")
    start = Seat("S" if leader is None else leader), Rules("basic" if rules is None else rules)
    all_terms = [Terms(c, *start, cards, play, str(patterns)) for c in contracts]
    return all_terms, _from_patterns(patterns, all_terms[0], seed, threads)


def _contracts(contract: Contract | Strain | str | None, declarer: Seat) -> list[Contract]:
    if isinstance(contract, Contract):
        return [contract]
    return [Contract(each, declarer) for each in (STRAINS if contract is None else [contract])]


def _from_view(view: View, weighted: bool, seed: int, threads: int) -> _Source:
    sampler = sampler_of(view)

    def list_all() -> Batch:
        masks = sampler.all()
        return (masks, weights_of(view, masks, threads)) if weighted else _alike(masks)

    if not weighted:
        return _Source(sampler.count, list_all, lambda *run: _alike(sampler.draw_array(seed, *run)))
    likely = DealSampler(view, seed, threads, weighted=True)

    def draw(_start: int, count: int) -> Batch:
        drawn = likely.draw(count)
        return drawn.hands, drawn.weights

    return _Source(sampler.count, list_all, draw, _WEIGHTED_TRIES)


def _from_patterns(patterns: Patterns, terms: Terms, seed: int, threads: int) -> _Source:
    def sampler_after(count: int) -> _core.PatternSampler | None:
        cards = bytes(map(int, terms.played[:count]))
        return _core.PatternSampler.of(
            patterns, int(terms.contract.strain), int(terms.leader), cards
        )

    def list_all() -> Batch:
        fitting = sampler or sampler_after(0)
        assert fitting is not None
        return fitting.all()

    # Building a sampler takes milliseconds, and the open places alone often give too many deals.
    places = [HAND_SIZE - size for size in patterns.sizes()]
    at_least = factorial(sum(places)) // prod(map(factorial, places))
    sampler = None if at_least > MAX_EXACT and not terms.played else sampler_after(PACK_SIZE + 1)
    if not terms.played:
        return _Source(
            sampler.count if sampler else at_least,
            list_all,
            lambda *run: _alike(_core.random_deals(seed, *run, patterns, threads)),
        )
    if sampler is None:
        good = bisect_left(range(len(terms.played)), True, key=lambda n: not sampler_after(n + 1))
        before = sampler_after(good)
        assert before is not None
        position = terms._replace(played=terms.played[:good]).position(
            before.draw_array(0, 0, 1)[0]
        )
        raise IllegalMoveError(_why_not_played(patterns, position, terms.played[good]))
    if len(terms.played) == PACK_SIZE:
        raise BelotError("the deal is over: there is nothing to study")
    return _Source(sampler.count, list_all, lambda *run: _alike(sampler.draw_array(seed, *run)))


def _why_not_played(patterns: Patterns, position: Position, card: Card) -> str:
    """Why no deal has the card next. `position` is of a deal that fits the cards before it."""
    if (seat := position.turn) is None or card in position.played:
        return Message(f"{card} is played twice", "played_already", card=card)
    holders = [s for s, mask in zip(SEATS, patterns.named, strict=True) if mask >> int(card) & 1]
    cause = "with the hands given, it cannot both hold that card and be allowed to play it"
    if holders and holders != [seat]:
        cause = f"{holders[0].name} holds it"
    text = f"{seat.name} cannot play {card} as card {len(position.played) + 1}: {cause}"
    return Message(text, "cannot_play", seat=seat, card=card)


def _alike(masks: NDArray[np.uint32]) -> Batch:
    return masks, np.ones(len(masks))


def _choose(
    source: _Source, where: Callable[[Deal], object] | None, samples: int | None, runner: Runner
) -> Sample:
    """All the deals if they are few and `samples` is not given, or else a random sample."""
    is_exact = samples is None and source.count <= MAX_EXACT
    sieve = Sieve(
        where, MAX_EXACT + 1 if is_exact else source.tries, "loosen it, or name more cards"
    )

    def kept(batch: Batch, most: int) -> Batch:
        if where is None:
            return batch[0][:most], batch[1][:most]
        deals = enumerate(map(deal_of, map(tuple, batch[0].tolist())))
        rows = list(islice((row for row, deal in deals if sieve.allows(deal)), most))
        return batch[0][rows], batch[1][rows]

    if is_exact:
        masks, weights = kept(source.list_all(), MAX_EXACT)
        if not len(masks):
            raise BelotError(f"no deal fits: where= keeps none of the {source.count:,} deals")
        return Sample(masks, weights, is_exact)
    count = DEFAULT_SAMPLES if samples is None else samples
    count = check_count(count, "samples", minimum=1, maximum=_MAX_SAMPLES)
    masks, weights = np.empty((count, len(SEATS)), np.uint32), np.empty(count)
    done = drawn = 0
    with progress_bar("Dealing", count, runner.progress) as advance:
        while done < count:
            size = _BATCH if where else min(_BATCH, count - done)
            batch = kept(source.draw(drawn, size), count - done)
            rows = slice(done, done + len(batch[0]))
            masks[rows], weights[rows] = batch
            done, drawn = rows.stop, drawn + size
            advance(len(batch[0]))
    return Sample(masks, weights, is_exact)
