"""How well possible deals explain what the other seats did: their calls, cards and silences.

Each function gives a likelihood for every row of `hands`: whole deals, with seats in `SENW` order.
"""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.models import calling, playing
from belot.analysis.models.counting import HOLDINGS, Hands, counts, holdings
from belot.analysis.models.ranking import SUIT_MASKS, numbers_of
from belot.analysis.models.scenes import scene_after
from belot.cards.card import CARDS, mask_of
from belot.cards.contracts import NO_TRUMPS
from belot.cards.deal import Hand
from belot.game.view import View, seen_play
from belot.rules.play_setup import belot_mask
from belot.rules.presets import Rules

Weights = NDArray[np.float64]

# How often a seat keeps quiet about a declaration or a belot that it holds.
_KEEPS_QUIET = 0.01
_SEVENS = Hand("7.7.7.7").mask

# The 56 ways to have held five of eight cards.
_FIVES = np.array([[i in five for i in range(8)] for five in combinations(range(8), 5)], np.uint32)


def of_silence(view: View, hands: Hands) -> Weights:
    """A seat that announced no declaration, or no belot, very likely had none."""
    weights = np.ones(len(hands))
    if view.contract is None or view.contract.strain is NO_TRUMPS:
        return weights
    for seat, declarations in view.declarations.items():
        if seat is not view.seat and seen_play(view).knowledge.played_by[int(seat)]:
            declared = [mask_of(declaration.cards) for declaration in declarations]
            weights[_could_declare_more(hands[:, int(seat)], sum(declared))] *= _KEEPS_QUIET

    announced = sum(1 << int(card) for _, card in view.belots)
    for holder, could_announce in enumerate(seen_play(view).knowledge.could_announce):
        if holder != int(view.seat):
            for card in numbers_of(could_announce & ~announced):
                pair = belot_mask(CARDS[card].suit)
                weights[hands[:, holder] & pair == pair] *= _KEEPS_QUIET
    return weights


def of_cards(view: View, hands: Hands) -> Weights:
    """The chance of the other seats' cards, if each keeps to one style but we know not which."""
    played = b"" if view.contract is None else seen_play(view).knowledge.played
    scenes = [scene_after(view.auction, played[:index]) for index in range(len(played))]
    weights = np.ones(len(hands))
    for seat in sorted({scene.turn for scene in scenes} - {int(view.seat)}):
        held, by_style = holdings(hands[:, seat]), np.ones((len(playing.STYLES), len(hands)), "f4")
        for scene, card in zip(scenes, played, strict=True):
            if scene.turn == seat:
                by_style *= playing.likelihood(scene, card, held)
                held[card >> 3] ^= 1 << card % 8
        weights *= by_style.mean(axis=0)
    return weights


def of_calls(view: View, fives: Hands) -> Weights:
    """The chance of the other seats' calls, averaged over `fives` of shape (guesses, deals, 4)."""
    guesses, deals, _ = fives.shape
    weights = np.ones(deals)
    steps = calling.steps(view.auction)
    for seat in sorted({before.turn for before, _ in steps if before.turn} - {view.seat}):
        strengths = counts(fives[:, :, int(seat)].ravel())
        chances = np.ones(guesses * deals)
        for before, call in steps:
            if before.turn is seat:
                chances *= calling.likelihood(before, call, strengths)
        weights *= chances.reshape(guesses, deals).mean(axis=0)
    return weights


def first_fives(hands: Hands, seed: int, guesses: int = 1) -> Hands:
    """Shape (guesses, deals, 4): random guesses at which five of its cards each seat bid on."""
    # Unlike the distributions built on it, NumPy keeps this raw stream the same for ever.
    words = np.random.PCG64(seed).random_raw((guesses, *hands.shape))
    picks = ((words >> 32) * len(_FIVES) >> 32).astype(np.intp)
    fives, left = np.zeros(picks.shape, np.uint32), hands.copy()
    for is_kept in _FIVES.T:
        lowest = left & -left
        fives |= lowest * is_kept.take(picks)
        left ^= lowest
    return fives


def _could_declare_more(hands: Hands, declared: int) -> NDArray[np.bool_]:
    rest = hands & ~np.uint32(declared)
    found: NDArray[np.bool_] = np.logical_or.reduce(_has_run().take(holdings(rest)))
    for four in _fours():
        found |= rest & four == four
    return found


@cache
def _has_run() -> NDArray[np.bool_]:
    return np.array([bool(_core.best_declarations(h, Rules())) for h in range(HOLDINGS)])


@cache
def _fours() -> list[int]:
    ranks = (_SEVENS << rank for rank in range(SUIT_MASKS[0].bit_count()))
    return [four for four in ranks if _core.declaration_value(four)]
