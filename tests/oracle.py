"""A second statement of the rules: slow, on plain strings, and sharing no code with the package.

Rules come as any object with the fields of `Rules`.
"""

from dataclasses import dataclass, replace
from itertools import combinations

SEATS = "SENW"
RUN_ORDER = "789TJQKA"
TRUMP_POINTS = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}
PLAIN_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
FOUR_POINTS = {"Q": 100, "K": 100, "T": 100, "A": 100, "9": 150, "J": 200}


def is_trump(card, strain):
    return strain in ("AT", card[1])


def suit_points(card, strain):
    """The points of each rank in the card's suit, weakest first."""
    return TRUMP_POINTS if is_trump(card, strain) else PLAIN_POINTS


def strength(card, strain):
    return list(suit_points(card, strain)).index(card[0])


def winning_place(trick, strain):
    def claim(card):
        return card[1] == strain, card[1] == trick[0][1], strength(card, strain)

    return trick.index(max(trick, key=claim))


def legal_cards(hand, trick, strain):
    if not trick:
        return set(hand)
    winners = {card for card in hand if winning_place((*trick, card), strain) == len(trick)}
    followers = {card for card in hand if card[1] == trick[0][1]}
    if followers:
        return (followers & winners if is_trump(trick[0], strain) else None) or followers
    partner_wins = winning_place(trick, strain) == len(trick) - 2
    return set(hand) if partner_wins or not winners else winners


@dataclass(frozen=True)
class Play:
    """Card play. Seats are places in `SEATS`, and the even ones are North-South."""

    hands: tuple
    strain: str
    turn: int
    rules: object
    points: tuple = (0, 0)
    trick: tuple = ()
    tricks_won: tuple = (0, 0)

    @classmethod
    def start(cls, hands, strain, leader, rules):
        """From a mapping of seat letters to cards. Hands of eight cards declare."""
        hands = tuple(frozenset(map(str, hands[seat])) for seat in SEATS)
        declared = declaration_points(hands, strain, rules) if len(hands[0]) == 8 else (0, 0)
        return cls(hands, strain, SEATS.index(leader), rules, declared)

    def legal(self):
        return legal_cards(self.hands[self.turn], self.trick, self.strain)

    def announces_belot(self, card):
        pair = {"K" + card[1], "Q" + card[1]}
        return (
            card in pair
            and pair <= self.hands[self.turn]
            and is_trump(card, self.strain)
            and (not self.trick or card[1] in (self.trick[0][1], self.strain))
        )

    def play(self, card):
        hands = tuple(hand - {card} for hand in self.hands)
        trick, points, won = (*self.trick, card), list(self.points), list(self.tricks_won)
        turn = (self.turn + 1) % 4
        points[self.turn % 2] += 20 * self.announces_belot(card)
        if len(trick) == 4:
            turn = (turn + winning_place(trick, self.strain)) % 4
            taken = sum(suit_points(card, self.strain)[card[0]] for card in trick)
            taken += 0 if any(hands) else self.rules.last_trick
            points[turn % 2] += taken * (2 if self.strain == "NT" else 1)
            won[turn % 2] += 1
            if won[turn % 2] == 8:
                points[turn % 2] += capot_bonus(self.strain, self.rules)
            trick = ()
        return replace(
            self, hands=hands, turn=turn, points=tuple(points), trick=trick, tricks_won=tuple(won)
        )

    def card_margins(self):
        return {card: self.play(card).margin() for card in self.legal()}

    def margin(self):
        """Plain minimax."""
        if not any(self.hands):
            return self.points[0] - self.points[1]
        return (min if self.turn % 2 else max)(self.card_margins().values())


def capot_bonus(strain, rules):
    return 180 if strain == "NT" and rules.no_trumps_doubles_capot else 90


def possible_declarations(hand, rules):
    """Each run and four in the hand as (strength, points, cards). Fours' strengths start with 1."""
    for rank, points in FOUR_POINTS.items():
        cards = {rank + suit for suit in "CDHS"}
        if cards <= hand:
            yield (1, 0, list(FOUR_POINTS).index(rank)), points, cards
    for suit in "CDHS":
        for low, high in combinations(range(8), 2):
            cards = {rank + suit for rank in RUN_ORDER[low : high + 1]}
            if len(cards) >= 3 and cards <= hand:
                length = len(cards) if rules.longer_hundred_wins else min(len(cards), 5)
                yield (0, length, high), {3: 20, 4: 50}.get(len(cards), 100), cards


def best_declarations(hand, rules):
    """Eight cards hold at most two declarations, so every single and pair is tried."""
    options = list(possible_declarations(hand, rules))
    sets = [(), *combinations(options, 1)]
    for one, other in combinations(options, 2):
        together = one[2] | other[2]
        is_one_run = any(together <= cards for _, _, cards in options)
        if not one[2] & other[2] and not is_one_run:
            sets.append((one, other))

    def worth(chosen):
        return sum(item[1] for item in chosen), sorted((item[0] for item in chosen), reverse=True)

    return max(sets, key=worth)


def declaration_points(hands, strain, rules):
    if strain == "NT":
        return 0, 0
    south, east, north, west = (best_declarations(hand, rules) for hand in hands)
    points = [0, 0]
    for contest in [(0, 1)] if rules.fours_cancel_runs else [(0,), (1,)]:
        teams = [[d for d in team if d[0][0] in contest] for team in (south + north, east + west)]
        best = [max((item[0] for item in team), default=()) for team in teams]
        if best[0] != best[1]:
            winners = best.index(max(best))
            points[winners] += sum(item[1] for item in teams[winners])
    return tuple(points)


def written_score(strain, own, theirs, multiplier, capot, hanging, rules):
    """What the declarers write, what the defenders write, and what hangs."""
    if capot and rules.capot_cancels_contra:
        multiplier = 1
    pot = round((own + theirs) / 10) * multiplier
    if capot and not rules.contra_multiplies_capot:
        pot -= capot_bonus(strain, rules) // 10 * (multiplier - 1)
    if own < theirs:
        return 0, pot + hanging, 0
    if multiplier > 1:
        return (pot + hanging, 0, 0) if own > theirs else (0, 0, pot + hanging)
    up_from = {"AT": 5, "NT": 5}.get(strain, 7)
    more, fewer = (points // 10 + (points % 10 >= up_from) for points in (own, theirs))
    if own == theirs:
        return 0, fewer, pot - fewer + hanging
    if strain != "NT" and own % 10 == theirs % 10 == up_from - 1:
        more, fewer = (more + 1, fewer) if rules.rounds_up == "more" else (more, fewer + 1)
    return more + hanging, fewer, 0


def mirror(position):
    """The oracle's own view of one of the package's positions, replayed from its first card."""
    hands = {str(seat): set(map(str, hand)) for seat, hand in position.hands.items()}
    for trick in position.tricks:
        for place, card in enumerate(trick.cards):
            hands[SEATS[(SEATS.index(str(trick.leader)) + place) % 4]].add(str(card))
    play = Play.start(hands, str(position.strain), str(position.leader), position.rules)
    for card in position.played:
        play = play.play(str(card))
    return play
