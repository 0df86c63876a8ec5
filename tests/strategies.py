"""Hypothesis strategies for the package's values."""

from random import Random

from hypothesis import strategies as st

import belot

PACK = [rank + suit for suit in "CDHS" for rank in "789TJQKA"]
SEATS = "SENW"
STRAINS = ["C", "D", "H", "S", "NT", "AT"]

cards = st.sampled_from(PACK).map(belot.Card)
seats = st.sampled_from(SEATS).map(belot.Seat)
strains = st.sampled_from(STRAINS).map(belot.Strain)
hands = st.lists(cards, max_size=8, unique=True).map(belot.Hand)
contracts = st.builds(belot.Contract, strains, seats, st.sampled_from([1, 2, 4]))
# One draw instead of 32 for a shuffle: examples cost far less, and a shrunk deal helps little.
randoms = st.integers(0, 2**32).map(Random)

variants = st.builds(
    belot.Rules,
    rounds_up=st.sampled_from(["more", "fewer"]),
    fours_cancel_runs=st.booleans(),
    longer_hundred_wins=st.booleans(),
    win_on_capot=st.booleans(),
    shows_declared_cards=st.booleans(),
    no_trumps_doubles_capot=st.booleans(),
    contra_multiplies_capot=st.booleans(),
    capot_cancels_contra=st.booleans(),
    last_trick=st.sampled_from([10, 0]),
    target=st.sampled_from([151, 51, 101]),
)
rules = st.sampled_from(["basic", "official"]).map(belot.Rules) | variants


def split(pack, size=8):
    """The first cards of a pack as four hands, by seat."""
    return {seat: pack[place * size : (place + 1) * size] for place, seat in enumerate(SEATS)}


def stirred(pack, swaps, random):
    """A copy of the pack with some pairs of cards swapped."""
    pack = list(pack)
    for _ in range(swaps):
        one, other = random.sample(range(len(pack)), 2)
        pack[one], pack[other] = pack[other], pack[one]
    return pack


@st.composite
def deals(draw):
    """Well-shuffled deals, and barely shuffled ones that are rich in runs, fours and capots."""
    random = draw(randoms)
    by_rank = [rank + suit for rank in random.sample("789TJQKA", 8) for suit in "CDHS"]
    pack = draw(st.sampled_from([PACK, by_rank]))
    return belot.Deal(split(stirred(pack, draw(st.sampled_from([100, 12, 4])), random)))


def play_randomly(position, count, random):
    """The position after this many random legal cards."""
    for _ in range(count):
        position = position.play(random.choice(position.legal_cards))
    return position


@st.composite
def positions(draw, min_played=0, max_played=31):
    """Positions of a whole deal with a contract, after random legal play."""
    start = belot.Position(draw(deals()), draw(contracts), leader=draw(seats), rules=draw(rules))
    return play_randomly(start, draw(st.integers(min_played, max_played)), draw(randoms))


@st.composite
def endings(draw, max_size=3, strains=strains):
    """Endings, often with belots in hand, at the start or in the middle of the first trick."""
    random, size = draw(randoms), draw(st.integers(1, max_size))
    strain = draw(strains)
    held = {seat: [] for seat in SEATS}
    for suit in "CDHS":
        hand = held[random.choice(SEATS)]
        if len(hand) + 2 <= size and random.random() < (0.8 if suit == str(strain) else 0.4):
            hand += ["K" + suit, "Q" + suit]
    rest = [card for card in PACK if not any(card in hand for hand in held.values())]
    random.shuffle(rest)
    for hand in held.values():
        hand += [rest.pop() for _ in range(size - len(hand))]
    start = belot.Position.ending(held, strain, leader=draw(seats), rules=draw(rules))
    return play_randomly(start, draw(st.integers(0, 3)), random)
