"""Speaking to colver, whose card play in a suit contract is the same as ours."""

import colver

import belot

SUITS = "SHDC"
_RANKS = "789JQKTA"
_SEATS = "SENW"
_WEST = _SEATS.index("W")
_ALL_POINTS, _WITH_CAPOT, _BELOT = 162, 252, 20


def number(card: belot.Card) -> int:
    """The card as colver numbers it."""
    return 8 * SUITS.index(str(card.suit)) + _RANKS.index(card.rank)


def dealt(deal: belot.Deal) -> colver.Env:
    """The deal, with South to lead."""
    return colver.Env.deal_with_hands(_WEST, [list(map(number, deal[seat])) for seat in _SEATS])


def in_play(position: belot.Position) -> colver.Env:
    """The position, which must be in a suit with South as its first leader."""
    game = dealt(position.deal)
    game.set_contract(SUITS.index(str(position.strain)), 80, 0, 0)
    game.set_phase_playing()
    for card in position.played:
        game.step(number(card))
    return game


def margins_for(ns_points: int, position: belot.Position) -> set[int]:
    """The margins that agree with colver's points for North-South.

    colver counts no declarations or belots, but in a suit neither depends on the play. Its 0 does
    not tell a capot from a worthless trick.
    """
    ns, ew = belot.declaration_points(position.deal, position.strain)
    extras = ns - ew
    for seat, hand in position.deal.items():
        if f"K{position.strain}" in hand and f"Q{position.strain}" in hand:
            extras += _BELOT if str(seat.team) == "NS" else -_BELOT
    if ns_points == 0:
        return {extras - _ALL_POINTS, extras - _WITH_CAPOT}
    return {extras + (_WITH_CAPOT if ns_points == _WITH_CAPOT else 2 * ns_points - _ALL_POINTS)}
