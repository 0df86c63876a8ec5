"""Studies of a partly known deal: reading what is known, and listing or drawing the deals."""

from collections.abc import Callable, Mapping
from math import factorial, prod
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_choice, check_count, check_flag, check_seed, check_type
from belot.cards.card import PACK_SIZE, CardsLike, to_cards
from belot.cards.contracts import STRAINS, Contract, Strain
from belot.cards.deal import Deal
from belot.cards.dealing import DEFAULT_TRIES, DealFilter, Patterns, PatternsLike, patterns_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, IllegalMoveError, Message
from belot.game.view import View, moves_to_choose_from, sampler_of
from belot.progress import progress_bar
from belot.rules.presets import Rules, RulesLike
from belot.solver.estimates import Reals
from belot.solver.executors import BatchOptions, Runner
from belot.solver.networks import DealSampler, weights_of
from belot.solver.studies import CardStudies, Sample, SolvedDeals, Studies, StudySetup, deals_of

Batch: TypeAlias = tuple[NDArray[np.uint32], Reals]
"""Deals and their weights."""

MAX_EXACT = 40_000
DEFAULT_SAMPLES = 10_000
_MAX_SAMPLES = 10_000_000
_BATCH = 2_500
_IS_OVER = "the deal is over: there is nothing to study"
_WEIGHTED_TRIES = 20_000  # A weighted deal takes tens of times as long to draw.


class _Source(NamedTuple):
    """The deals that fit. `draw(start, count)` gives some, and `list_all` all if they are few."""

    draw: Callable[[int, int], Batch]
    list_all: Callable[[], Batch] | None = None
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
    **options: Unpack[BatchOptions],
) -> Any:
    """Solve the deals that fit what is known. The deals are chosen now, and solved on first use.

    The result is a `Study`, or with no contract a `Studies` of the six strains on the same deals.
    `seed` is that of `deals`, and `options` are those of `solve_array`, such as `threads`.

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
    runner, cards = Runner(**options), tuple(to_cards(played))
    check_choice(play, "play", ("solver", "network"))
    weighted, seed = check_flag(weighted, "weighted"), check_seed(seed)
    if isinstance(known, View):
        if cards or (leader, rules) != (None, None) or (known.contract and contract is not None):
            raise BelotError("a view brings its own leader, play, rules and any contract")
        facts = known.leader, known.rules, known.played, play, f"{known.seat}:{known.hand}", known
        setups = [StudySetup(c, *facts) for c in _contracts(known.contract or contract, known.seat)]
        source = _from_view(known, weighted, seed, runner.local_threads)
    else:
        check_type(known, Mapping, "what is known", "a View, or hands such as {'S': 'J9x.Ax..'}")
        if cards and contract is None:
            raise BelotError("cards have been played, so the study needs their contract")
        patterns, rules = patterns_of(known), Rules("basic" if rules is None else rules)
        start = Seat("S" if leader is None else leader), rules, cards, play, str(patterns)
        setups = [StudySetup(c, *start) for c in _contracts(contract, SEATS[0])]
        source = _from_patterns(patterns, setups[0], seed, runner.local_threads)
    sample = _choose(source, where, samples, runner)
    studies = {s.contract.strain: SolvedDeals(s, sample, runner).study() for s in setups}
    return Studies(studies, "strain") if len(studies) > 1 else studies.popitem()[1]


def study_cards(
    known: PatternsLike | View, contract: Contract | Strain | str | None = None, **options: Any
) -> CardStudies:
    """A study for each legal card of the seat on turn, all on the same deals.

    That seat's hand must be known in full. The arguments and options are those of `study`.
    """
    if isinstance(known, View):
        moves_to_choose_from(known)
    if isinstance(whole := study(known, contract, **options), Studies):
        raise BelotError("study_cards needs a contract, such as Contract('H', declarer='S')")
    deals = deals_of(whole)
    position = deals.setup.position(whole.masks[0])
    seat = position.turn
    assert seat is not None
    hand = known.hand.mask if isinstance(known, View) else patterns_of(known).named[int(seat)]
    if (count := hand.bit_count()) < HAND_SIZE:
        text = f"{seat.name} is on turn, so all 8 of its cards must be named, not {count}"
        raise BelotError(Message(text, "turn_not_known", seat=seat, count=count))
    deals.cards = position.legal_cards
    return CardStudies({card: deals.study(card) for card in deals.cards}, "card")


def _contracts(contract: Contract | Strain | str | None, declarer: Seat) -> list[Contract]:
    if isinstance(contract, Contract):
        return [contract]
    return [Contract(each, declarer) for each in (STRAINS if contract is None else [contract])]


def _from_view(view: View, weighted: bool, seed: int, threads: int) -> _Source:
    if view.is_over:
        raise BelotError(_IS_OVER)
    sampler = sampler_of(view)

    def list_all() -> Batch:
        masks = sampler.all()
        return (masks, weights_of(view, masks, threads)) if weighted else _alike(masks)

    def draw(start: int, count: int) -> Batch:
        if likely is None:
            return _alike(sampler.draw_array(seed, start, count))
        drawn = likely.draw(count)
        return drawn.hands, drawn.weights

    likely = DealSampler(view, seed, threads, weighted=True) if weighted else None
    tries = _WEIGHTED_TRIES if weighted else DEFAULT_TRIES
    return _Source(draw, list_all if sampler.count <= MAX_EXACT else None, tries)


def _from_patterns(patterns: Patterns, setup: StudySetup, seed: int, threads: int) -> _Source:
    def draw(start: int, count: int) -> Batch:
        if setup.played:
            return _alike(sampler.draw_array(seed, start, count))
        return _alike(_core.random_deals(seed, start, count, patterns, threads))

    # Building a sampler takes milliseconds, and the open places alone often give too many deals.
    places = [HAND_SIZE - size for size in patterns.sizes()]
    at_least = factorial(sum(places)) // prod(map(factorial, places))
    if at_least > MAX_EXACT and not setup.played:
        return _Source(draw)
    sampler = _pattern_sampler(patterns, setup)
    if len(setup.played) == PACK_SIZE:
        raise BelotError(_IS_OVER)
    return _Source(draw, sampler.all if sampler.count <= MAX_EXACT else None)


def _pattern_sampler(patterns: Patterns, setup: StudySetup) -> _core.PatternSampler:
    """The deals in which the cards played are legal. An error names the first that cannot be."""
    start = patterns, int(setup.contract.strain), int(setup.leader)
    if sampler := _core.PatternSampler.of(*start, bytes(map(int, setup.played))):
        return sampler
    before, card = setup._replace(played=setup.played[:-1]), setup.played[-1]
    position = before.position(_pattern_sampler(patterns, before).draw_array(0, 0, 1)[0])
    if (seat := position.turn) is None or card in position.played:
        raise IllegalMoveError(Message(f"{card} is played twice", "played_already", card=card))
    cause = "with the hands given, it cannot both hold that card and be allowed to play it"
    for holder, mask in zip(SEATS, patterns.named, strict=True):
        if mask >> int(card) & 1 and holder is not seat:
            cause = f"{holder.name} holds it"
    text = f"{seat.name} cannot play {card} as card {len(setup.played)}: {cause}"
    raise IllegalMoveError(Message(text, "cannot_play", seat=seat, card=card))


def _alike(masks: NDArray[np.uint32]) -> Batch:
    return masks, np.ones(len(masks))


def _choose(
    source: _Source, where: Callable[[Deal], object] | None, samples: int | None, runner: Runner
) -> Sample:
    """All the deals if they are few and `samples` is not given, or else a random sample."""
    list_all = source.list_all if samples is None else None
    tries = MAX_EXACT + 1 if list_all else source.tries
    where_filter = DealFilter(where, tries, "loosen it, or name more cards")

    def kept(batch: Batch, most: int) -> Batch:
        rows = slice(most) if where is None else where_filter.rows(batch[0], most)
        return batch[0][rows], batch[1][rows]

    if list_all:
        masks, weights = kept(listed := list_all(), MAX_EXACT)
        if not len(masks):
            raise BelotError(f"no deal fits: where= keeps none of the {len(listed[0]):,} deals")
        return Sample(masks, weights, is_exact=True)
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
    return Sample(masks, weights, is_exact=False)
