"""Studies of a partly known deal: reading what is known, and listing or drawing the deals."""

from collections.abc import Mapping
from concurrent.futures import Executor
from inspect import signature
from typing import Any, Literal, TypeAlias

import numpy as np

from belot import _core
from belot.arguments import check_choice, check_count, check_flag, check_seed, check_type
from belot.cards.card import PACK_SIZE, CardsLike, to_cards
from belot.cards.contracts import STRAINS, Contract, Strain
from belot.cards.dealing import DEFAULT_TRIES, DealFilter, Patterns, PatternsLike, patterns_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, IllegalMoveError, Message
from belot.game.view import View, moves_to_choose_from, sampler_of
from belot.progress import progress_bar
from belot.rules.presets import Rules, RulesLike
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.networks import DealSampler, weights_of
from belot.solver.sampling import MAX_SAMPLES, Condition
from belot.solver.studies import CardStudies, SolvedDeals, Studies, StudySetup, deals_of

_Sampler: TypeAlias = _core.Sampler | _core.PatternSampler

MAX_EXACT = 40_000
DEFAULT_SAMPLES = 10_000
_BATCH = 2_500
_REMEDY = "loosen it, or name more cards"
_WEIGHTED_TRIES = 20_000  # A weighted deal takes tens of times as long to draw.


def study(
    known: PatternsLike | View,
    contract: Contract | Strain | str | None = None,
    *,
    leader: Seat | str | None = None,
    played: CardsLike = (),
    rules: "RulesLike | None" = None,
    where: Condition | None = None,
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
    `seed` is that of `deals`, and the last four arguments are those of `tables`.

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
    runner, cards = Runner(threads, executor, max_pending, progress), tuple(to_cards(played))
    check_choice(play, "play", ("solver", "network"))
    weighted, seed = check_flag(weighted, "weighted"), check_seed(seed)
    sampler: _Sampler
    if isinstance(known, View):
        if cards or (leader, rules) != (None, None) or (known.contract and contract is not None):
            raise BelotError("a view brings its own leader, play, rules and any contract")
        text = f"{known.seat}:{known.hand}"
        facts = known.leader, known.rules, known.played, play, text, known, known.hanging
        setups = [StudySetup(c, *facts) for c in _contracts(known.contract or contract, known.seat)]
        sampler, view = sampler_of(known), known
    else:
        check_type(known, Mapping, "what is known", "a View, or hands such as {'S': 'J9x.Ax..'}")
        if cards and contract is None:
            raise BelotError("cards have been played, so the study needs their contract")
        patterns, rules = patterns_of(known), Rules("basic" if rules is None else rules)
        start = Seat("S" if leader is None else leader), rules, cards, play, str(patterns)
        setups = [StudySetup(c, *start) for c in _contracts(contract, SEATS[0])]
        sampler, view = _pattern_sampler(patterns, setups[0]), None
    if len(cards) == PACK_SIZE or (view and view.is_over):
        raise BelotError("the deal is over: there is nothing to study")
    sample = _choose(sampler, view if weighted else None, where, samples, seed, runner)
    studies = {s.contract.strain: SolvedDeals(s, *sample, runner).study() for s in setups}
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


# This makes `help` list the options, which are passed on to `study`.
vars(study_cards)["__signature__"] = signature(study).replace(return_annotation=CardStudies)


def _contracts(contract: Contract | Strain | str | None, declarer: Seat) -> list[Contract]:
    if isinstance(contract, Contract):
        return [contract]
    return [Contract(each, declarer) for each in (STRAINS if contract is None else [contract])]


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


def _choose(
    sampler: _Sampler, view: View | None, where: Any, samples: int | None, seed: int, runner: Runner
) -> tuple[Any, Any, bool]:
    """Deals, their weights, and whether they are all that fit; if not, they are a random sample.

    With a view, each deal is weighted by how well it explains the view's moves.
    """
    if samples is None and (listed := sampler.listed(MAX_EXACT)):
        masks, weights = listed
        weights = weights_of(view, masks, runner.local_threads) if view else weights
        if where is None:
            return masks, weights, True
        if kept := DealFilter(where, len(masks) + 1, _REMEDY).rows(masks, len(masks)):
            return masks[kept], weights[kept], True
        raise BelotError(f"no deal fits: where= keeps none of the {len(masks):,} deals")

    count = DEFAULT_SAMPLES if samples is None else samples
    count = check_count(count, "samples", minimum=1, maximum=MAX_SAMPLES)
    likely = DealSampler(view, seed, runner.local_threads, weighted=True) if view else None
    where_filter = DealFilter(where, _WEIGHTED_TRIES if view else DEFAULT_TRIES, _REMEDY)
    masks, weights = np.empty((count, len(SEATS)), np.uint32), np.empty(count)
    done = drawn = 0
    with progress_bar("Dealing", count, runner.progress) as advance:
        while done < count:
            size = min(_BATCH, count - done) if where is None else _BATCH
            if likely:
                batch = likely.draw(size)
                hands, shares = batch.hands, batch.weights
            else:
                hands, shares = sampler.draw_array(seed, drawn, size), np.ones(size)
            rows = np.arange(size) if where is None else where_filter.rows(hands, count - done)
            end = done + len(rows)
            masks[done:end], weights[done:end] = hands[rows], shares[rows]
            done, drawn = end, drawn + size
            advance(len(rows))
    return masks, weights, False
