"""One deal from the shuffle to its score."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from belot import _core
from belot.bidding import Auction, CallsLike, spaced
from belot.cards import Card, CardsLike, Deal, Hand, HandsLike, cards_of, hands_text, to_cards
from belot.contracts import Call, Contract, Strain
from belot.declarations import Declaration, DeclarationLike, DeclarationsLike
from belot.errors import IllegalMoveError
from belot.game.labels import Tags, as_labels
from belot.game.round_score import RoundScore
from belot.game.setting import Setting, dealt
from belot.play import Position
from belot.rules import Rules, RulesLike
from belot.scoring import check_hanging
from belot.seats import SEATS, WRITTEN_SEATS, Seat
from belot.start import SuitsLike, belot_mask
from belot.values import Recipe, SymbolMap, Value, public

if TYPE_CHECKING:
    from belot.game.view import View


@public
class Round(Value):
    """One deal: five cards each, the auction, three more, declarations, play and the score.

    Args:
        dealer: The seat that deals. The next seat calls first and leads.
        deal: The 32 cards. Without it they are shuffled, repeatably if there is a `seed`.
        bidding_hands: The five cards of `deal` that each seat bids on. Without them, five are
            drawn from each hand, in a way that favours no card and depends on that hand alone.
        rules: A `Rules` or a preset's name.
        hanging: Written points that hang from earlier deals.
        calls: The calls so far.
        declarations: Exactly what the seats named declare; the others declare all that they can.
        quiet_belots: The suits whose belot is not announced.
        played: The cards played so far.
        tags: Free text for the record, such as `{"Event": "Friday"}`.
    """

    __slots__ = ("_core", "_setting")
    _setting: Setting
    _core: _core.Position | None

    def __new__(
        cls,
        dealer: Seat | str = "W",
        *,
        deal: Deal | str | None = None,
        seed: int | None = None,
        bidding_hands: "HandsLike | None" = None,
        rules: RulesLike = "basic",
        hanging: int = 0,
        calls: CallsLike = (),
        declarations: "DeclarationsLike | None" = None,
        quiet_belots: SuitsLike = (),
        played: CardsLike = (),
        tags: Mapping[str, str] | None = None,
    ) -> "Round":
        """Deal, and replay any calls and cards through the rules."""
        deal, fives = dealt(deal, seed, bidding_hands)
        rules, hanging, auction = Rules(rules), check_hanging(hanging), Auction(dealer, calls)
        setting = Setting(deal, fives, rules, hanging, as_labels(tags), auction)
        if auction.contract or declarations or quiet_belots:
            setting = setting.announcing(declarations, quiet_belots)
        return _round_of(setting).play(played)

    def call(self, *calls: CallsLike) -> "Round":
        """The round after these calls: `call("H", "pass")` or `call("H pass")`."""
        auction = self.auction.call(*calls)
        if auction is self.auction:
            return self
        setting = self._setting._replace(auction=auction)
        return _round_of(setting.announcing() if auction.contract else setting)

    def play(self, *cards: CardsLike) -> "Round":
        """The round after these cards: `play("JD", "7D")` or `play("JD 7D")`."""
        if len(cards) == 1 and type(card := cards[0]) is Card and (core := self._core) is not None:
            # The inner loop of every bot. A refused card goes the long way, to get its reason.
            try:
                core = core.play(card._index)
            except ValueError:
                return self._play_all([card])
            after = _new(Round)
            _set_setting(after, self._setting)
            _set_core(after, core)
            return after
        return self._play_all([card for given in cards for card in to_cards(given)])

    def _play_all(self, cards: list[Card]) -> "Round":
        if not cards:
            return self
        position = self._position_for(f"play {cards[0]}")
        return _round_at(self._setting, position.play(*cards)._core)

    def declare(self, seat: Seat | str, *declarations: DeclarationLike) -> "Round":
        """The round with the seat declaring exactly these runs and fours; none keeps it quiet.

        Without this a seat declares all that it can. It must come before the seat's first card.
        """
        seat, position = Seat(seat), self._position_for("declare")
        if self._has_played(seat):
            raise IllegalMoveError(f"{seat.name} has played, and declares with the first card only")
        chosen = {**position._chosen_declarations(), str(seat): declarations}
        setting = self._setting.announcing(chosen, position.quiet_belots)
        return _round_of(setting).play(position.played)

    def withhold_belot(self, suit: Strain | str) -> "Round":
        """The round with this suit's belot not announced. It must come before either card."""
        suit, position = Strain(suit), self._position_for("keep quiet about a belot")
        quiet = (*{*position.quiet_belots, suit},)
        setting = self._setting.announcing(position._chosen_declarations(), quiet)
        if gone := [card for card in cards_of(belot_mask(suit)) if card in position.played]:
            raise IllegalMoveError(f"it is too late to keep quiet: {gone[0]} has been played")
        return _round_of(setting).play(position.played)

    def with_tags(self, tags: Mapping[str, str]) -> "Round":
        """The round with these tags added, or changed where it has them."""
        labels = tuple(dict(self._setting.labels + as_labels(tags)).items())
        return _round_at(self._setting._replace(labels=labels), self._core)

    def hand(self, seat: Seat | str) -> Hand:
        """The seat's cards as dealt so far: five, then eight once there is a contract.

        The cards that are still unplayed are in `position.hands`.
        """
        return self.bidding_hands[seat] if self._core is None else self.deal[seat]

    def view(self, seat: Seat | str) -> "View":
        """What the seat knows, and nothing else."""
        from belot.game.view import View

        return View._from_round(self, Seat(seat))

    @property
    def turn(self) -> Seat | None:
        """The seat to call or play; `None` once the round is over."""
        if (core := self._core) is None:
            return self._setting.auction.turn
        return None if (turn := core.turn) is None else SEATS[turn]

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the seat on turn may call; nothing after the auction."""
        return self._setting.auction.legal_calls

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """What the seat on turn may play; nothing during the auction."""
        return cards_of(0 if (core := self._core) is None else core.legal)

    @property
    def is_bidding(self) -> bool:
        """Whether the auction is still running."""
        return not self._setting.auction.is_over

    @property
    def is_thrown_in(self) -> bool:
        """Whether all four seats passed."""
        return self._setting.auction.is_thrown_in

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played, or the deal thrown in."""
        return self._setting.auction.is_over if (core := self._core) is None else core.is_over

    @property
    def dealer(self) -> Seat:
        """The seat that dealt."""
        return self._setting.auction.dealer

    @property
    def deal(self) -> Deal:
        """All 32 cards, with those that are dealt only after the auction."""
        return self._setting.deal

    @property
    def bidding_hands(self) -> SymbolMap[Seat, Hand]:
        """The five cards that each seat bids on."""
        fives = self._setting.fives
        return SymbolMap(Seat, {s: Hand._from_mask(fives[s._index]) for s in WRITTEN_SEATS})

    @property
    def auction(self) -> Auction:
        """The calls so far."""
        return self._setting.auction

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` during the auction and when the deal is thrown in."""
        return self._setting.auction.contract

    @property
    def position(self) -> Position | None:
        """The play with all hands open, as the solver takes it; `None` without a contract."""
        start, core = self._setting.start, self._core
        return None if start is None or core is None else Position._from_core(start, core)

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards played so far, in order."""
        return position.played if (position := self.position) else cards_of(0)

    @property
    def declarations(self) -> SymbolMap[Seat, tuple[Declaration, ...]]:
        """The runs and fours announced so far, scoring or not. They come with a first card."""
        declared = position.declarations if (position := self.position) else {}
        return SymbolMap(
            Seat, {s: declared[s] if self._has_played(s) else () for s in WRITTEN_SEATS}
        )

    @property
    def belots(self) -> tuple[tuple[Seat, Card], ...]:
        """Each belot announced so far: the seat, and the card that it came with."""
        return position.belots if (position := self.position) else ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._setting.rules

    @property
    def hanging(self) -> int:
        """The written points that hang from earlier deals."""
        return self._setting.hanging

    @property
    def tags(self) -> Mapping[str, str]:
        """The free tags of the round's record."""
        return Tags(self._setting.labels)

    @property
    def score(self) -> RoundScore | None:
        """The itemised score; `None` before the last trick, and when the deal is thrown in."""
        if (position := self.position) is None or not position.is_over:
            return None
        return RoundScore(position, hanging_before=self.hanging)

    def _position_for(self, action: str) -> Position:
        if (position := self.position) is None:
            raise self._setting.not_in_play(action)
        return position

    def _has_played(self, seat: Seat) -> bool:
        core = self._core
        return core is not None and core.hands[seat._index] != self.deal._masks[seat._index]

    def _restart(self) -> "Round":
        """The same cards and terms before the first call."""
        return _round_of(self._setting._replace(auction=Auction(self.dealer), start=None))

    def _rescored(self, rules: Rules, hanging: int) -> "Round":
        setting = self._setting._replace(rules=rules, hanging=hanging)
        if (position := self.position) is None or rules == self.rules:
            return _round_at(setting, self._core)
        setting = setting.announcing(position._chosen_declarations(), position.quiet_belots)
        return _round_of(setting).play(position.played)

    def _key(self) -> tuple[Any, ...]:
        cards = self.deal, self._setting.fives, self.auction, self.position
        return *cards, self.rules, self.hanging, frozenset(self._setting.labels)

    def _recipe(self) -> Recipe:
        fives, position = self._setting.unusual_fives, self.position
        options = {
            "bidding_hands": fives and hands_text(fives),
            **self.rules._as_option(),
            "hanging": self.hanging,
            "calls": spaced(self.auction.calls),
            "declarations": position and position._chosen_declarations(),
            "quiet_belots": position and [str(suit) for suit in position.quiet_belots],
            "played": spaced(self.played),
            "tags": dict(self._setting.labels),
        }
        given = {name: option for name, option in options.items() if option}
        return Recipe(Round, dealer=str(self.dealer), deal=str(self.deal), **given)

    def __str__(self) -> str:
        from belot.display.rounds import round_text

        return round_text(self)

    def _repr_html_(self) -> str:
        from belot.display.notebook import round_html

        return round_html(self)


def _round_of(setting: Setting) -> Round:
    """The round before its first card."""
    return _round_at(setting, None if setting.start is None else setting.start.core())


def _round_at(setting: Setting, core: _core.Position | None) -> Round:
    self = _new(Round)
    _set_setting(self, setting)
    _set_core(self, core)
    return self


# Straight to the slots, past the `__setattr__` that refuses everybody else.
_new = object.__new__
_set_setting = vars(Round)["_setting"].__set__
_set_core = vars(Round)["_core"].__set__
