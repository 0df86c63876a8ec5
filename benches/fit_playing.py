"""Train the model of card play on the choices in recorded rounds.

python benches/fit_playing.py mixed.belot solver.belot
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import click
import numpy as np

import belot
from belot.analysis.models import playing
from belot.analysis.models.counting import Floats
from belot.analysis.models.scenes import scene_after, strength_order
from belot.cards.seats import SEATS

FIRST_LAYER, SECOND_LAYER = 96, 40
BATCH = 256
LEARNING_RATE = 0.004
DECAY = 0.05
HELD_OUT = 0.05

Net = dict[str, Floats]


class Choices(NamedTuple):
    """Decisions, in arrays that have a row for each; all but `styles` go on by suit."""

    scenes: Floats
    cards: Floats
    legal: Floats
    chosen: Floats
    styles: Floats

    def at(self, rows: object) -> "Choices":
        """Some of the decisions."""
        return Choices(*(part[rows].astype(np.float32) for part in self))


@click.command(help=__doc__)
@click.argument("records", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("--epochs", default=16, show_default=True)
def main(records: tuple[str, ...], epochs: int) -> None:
    """Rewrite the weights, and print how well they predict choices that they were not shown."""
    found = decisions(chain.from_iterable(map(belot.read, records)))
    choices = Choices(*map(np.stack, zip(*found, strict=True)))
    is_held_out = np.arange(len(choices.cards)) // 1000 % round(1 / HELD_OUT) == 0
    net = train(choices, np.flatnonzero(~is_held_out), epochs)
    np.savez_compressed(playing.WEIGHTS_FILE, **{k: w.astype(np.float16) for k, w in net.items()})

    for style, is_in_style in zip(playing.STYLES, choices.styles.T, strict=True):
        test = choices.at(is_held_out & is_in_style)
        chances, _ = gradients(net, test)
        loss = -np.log((chances * test.chosen).sum(axis=(1, 2))).mean()
        blind = np.log(test.legal.sum(axis=(1, 2))).mean()
        click.echo(
            f"{style}: {is_in_style.sum():,} choices; log loss {loss:.2f}, blind {blind:.2f}"
        )


def decisions(rounds: Iterable[belot.Round]) -> Iterator[Choices]:
    """Every card that was chosen among several."""
    for round in rounds:
        hands, played = list(round.deal.masks), bytes(int(card) for card in round.played)
        for index, card in enumerate(played):
            scene = scene_after(round.auction, played[:index])
            hand = hands[scene.turn]
            hands[scene.turn] ^= 1 << card
            legal = hand & scene.alternatives(card)
            if legal.bit_count() > 1:
                order = np.array([strength_order(scene.strain, suit) for suit in range(4)])
                scenes = np.array([scene.description(suit) for suit in range(4)], np.float16)
                masks = ((mask >> order & 1).astype(np.bool_) for mask in (hand, legal, 1 << card))
                player = round.tags[SEATS[scene.turn].name]
                yield Choices(scenes, *masks, np.array([s == player for s in playing.STYLES]))


def train(choices: Choices, rows: np.ndarray, epochs: int) -> Net:
    """Adam with weight decay, at a rate that falls to nothing."""
    random = np.random.default_rng(1)
    net = {"cards": random.normal(0, 0.3, (8, FIRST_LAYER))}
    for name, bias, shape in (
        ("scene", "first bias", (choices.scenes.shape[-1], FIRST_LAYER)),
        ("second", "second bias", (FIRST_LAYER, SECOND_LAYER)),
        ("last", "last bias", (SECOND_LAYER, 8 * len(playing.STYLES))),
    ):
        net |= {name: random.normal(0, shape[0] ** -0.5, shape), bias: np.zeros(shape[1])}
    net = {name: weights.astype(np.float32) for name, weights in net.items()}
    mean, square = ({name: np.zeros_like(net[name]) for name in net} for _ in range(2))

    order = np.concatenate([random.permutation(rows) for _ in range(epochs)])
    for start in range(0, len(order), BATCH):
        rate = LEARNING_RATE * min(start / BATCH / 100, 1 - start / len(order))
        for name, slope in gradients(net, choices.at(order[start : start + BATCH]))[1].items():
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += 0.01 * (slope**2 - square[name])
            net[name] -= rate * (mean[name] / (np.sqrt(square[name]) + 1e-8) + DECAY * net[name])
    return net


def gradients(net: Net, batch: Choices) -> tuple[Floats, Net]:
    """The chance of each card, and the slope of the log loss along each weight."""
    scenes, cards = (part.reshape(-1, part.shape[-1]) for part in (batch.scenes, batch.cards))
    first, second, appeals = playing.layers(net, scenes, cards)
    styles = batch.styles[:, None, :, None]
    in_style = (appeals.reshape(len(styles), 4, -1, 8) * styles).sum(axis=2)
    odds = np.exp(in_style.clip(-30, 30)) * batch.legal
    chances = odds / odds.sum(axis=(1, 2), keepdims=True)

    at_last = ((chances - batch.chosen)[:, :, None] * styles / len(chances)).reshape(appeals.shape)
    at_second = at_last @ net["last"].T * (second > 0)
    at_first = at_second @ net["second"].T * (first > 0)
    return chances, {
        "last": second.T @ at_last,
        "last bias": at_last.sum(axis=0),
        "second": first.T @ at_second,
        "second bias": at_second.sum(axis=0),
        "scene": scenes.T @ at_first,
        "cards": cards.T @ at_first,
        "first bias": at_first.sum(axis=0),
    }


if __name__ == "__main__":
    main()
