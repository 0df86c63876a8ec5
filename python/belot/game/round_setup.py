"""Everything about a round but the cards played."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple
from unicodedata import normalize

from belot import _core
from belot.arguments import check_seed
from belot.cards.card import cards_of
from belot.cards.contracts import StrainsLike
from belot.cards.deal import Deal, HandsLike, Masks, deal_of, to_masks
from belot.cards.notation.cards import BIDDING_HAND_SIZE
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, Team, seats_of
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, counted, listed
from belot.game import tags as tagging
from belot.rules.bidding import Auction
from belot.rules.declarations import DeclarationsLike
from belot.rules.play import PlaySetup
from belot.rules.presets import Rules, RulesLike
from belot.rules.scoring import check_hanging, check_totals
from belot.values import Value, assemble, forward

# Far from the streams that `deals` uses, so that the five are independent of the shuffle.
_FIVES_STREAM = (1 << 63) + BIDDING_HAND_SIZE


class Context(NamedTuple):
    """What a round or a tally takes from its match and its record."""

    rules: Rules
    hanging: int
    tags: tagging.TagItems
    totals: Pair | None
    earlier_names: tagging.Names
    comments: tuple[str, ...]

    @property
    def key(self) -> tuple[Any, ...]:
        """The part that counts for equality."""
        return self.rules, self.hanging, frozenset(self.tags)

    def arguments(self) -> dict[str, Any]:
        """The constructor's arguments for all but `rules` and `hanging`."""
        names = tagging.names_argument(self.earlier_names)
        totals, comments = self.totals and tuple(self.totals), list(self.comments)
        return {"tags": dict(self.tags), "totals": totals, "names": names, "comments": comments}


def check_context(
    rules: RulesLike, hanging: int, tags: Any, totals: Any, names: Any, comments: Iterable[str]
) -> Context:
    """The context that a user's arguments give."""
    fields = Rules(rules), check_hanging(hanging), tagging.check_tags(tags), check_totals(totals)
    comments = tagging.check_comments(comments) if comments else ()
    return Context(*fields, tagging.check_names(names), comments)


class Entry(Value):
    """The base of `Round` and `Tally`: one deal of a match or a record.

    Attributes:
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        totals: The match score before this deal; `None` outside a match. Equality ignores it.
        comments: The title and comments of its record, a line each. Equality ignores them.
    """

    __slots__ = ()
    _context: Context
    rules: Rules = forward("_context.rules")
    hanging: int = forward("_context.hanging")
    totals: Pair | None = forward("_context.totals")
    comments: tuple[str, ...] = forward("_context.comments")

    @property
    def tags(self) -> Mapping[str, str]:
        """The free tags of its record."""
        return assemble(tagging.Tags, _items=dict(self._context.tags))

    @property
    def names(self) -> SeatMap[str]:
        """Each player's name, from this deal's tags or an earlier deal's; else the seat's."""
        return SeatMap(names_of(self))


context_of: Callable[[Entry], Context] = attrgetter("_context")


def names_of(entry: Entry) -> tagging.Names:
    """The players' names in the order of play."""
    context = context_of(entry)
    return tagging.names_after(context.tags, context.earlier_names)


def name_key(name: str) -> str:
    """What two spellings of a name have in common if only their case or spacing differs."""
    return " ".join(normalize("NFKC", name).casefold().split())


def seats_named(word: str, entry: Entry) -> tuple[Seat, ...]:
    """The seats that a word means in a round: a seat, a team, or else a player."""
    with suppress(NotationError):
        return seats_of(word)
    return tuple(seat for seat, name in entry.names.items() if name_key(name) == name_key(word))


class RoundSetup(NamedTuple):
    """A round's cards, auction and context. Playing a card shares it, which keeps play fast."""

    deal: Deal
    known_fives: Masks | None
    context: Context
    auction: Auction
    play: PlaySetup | None = None
    claim: tuple[Team, int] | None = None  # The team, and how many cards had been played.

    @property
    def fives(self) -> Masks:
        """The cards that each seat bids on."""
        return self.known_fives or _draw_fives(self.deal)

    @property
    def unusual_fives(self) -> Masks | None:
        """The bidding hands, unless they are the default ones for the deal."""
        fives = self.known_fives
        return fives if fives and fives != _draw_fives(self.deal) else None

    @property
    def fives_are_assumed(self) -> bool:
        """Whether the bidding hands are the default ones for the deal."""
        return self.unusual_fives is None

    def announcing(
        self, declarations: "DeclarationsLike | None" = None, quiet_belots: StrainsLike = ()
    ) -> "RoundSetup":
        """Ready for the first trick, with these choices of what to announce."""
        if (contract := self.auction.contract) is None:
            raise self.not_in_play("declare or keep quiet")
        leader, rules = self.auction.leader, self.context.rules
        play = PlaySetup(self.deal.masks, contract.strain, contract, leader, rules)
        return self._replace(play=play.announcing(declarations, quiet_belots))

    def not_in_play(self, action: str) -> IllegalMoveError:
        """The error for an action that needs a contract."""
        turn = self.auction.turn
        cause = "the deal was thrown in" if turn is None else f"{turn.name} is still to call"
        return IllegalMoveError(Message(f"cannot {action}: {cause}", "no_contract"))


def check_deal(
    deal: Deal | str | None, seed: int | None, bidding_hands: "HandsLike | None"
) -> tuple[Deal, Masks | None]:
    """The deal and, where they are known, the bidding hands, from a user's arguments."""
    if deal is None:
        if bidding_hands is not None:
            raise BelotError("bidding_hands needs the deal that they are part of")
        seed = check_seed(seed)
        deal = deal_of(_core.random_deal(seed, 0, (0, 0, 0, 0)))
        return deal, _draw_fives(deal, _core.random_word(seed, _FIVES_STREAM))
    if seed is not None:
        raise BelotError("give a deal or a seed to shuffle with, not both")
    deal = Deal(deal)
    if bidding_hands is None:
        return deal, None
    fives = to_masks(bidding_hands, "the bidding hands")
    for seat, five, hand in zip(SEATS, fives, deal.masks, strict=True):
        has = f"{seat.name}'s bidding hand has"
        if extra := five & ~hand:
            text = f"{has} {listed(cards_of(extra))}, which the deal does not give {seat.name}"
            raise NotationError(Message(text, "wrong_five", seat=seat))
        if (size := five.bit_count()) != BIDDING_HAND_SIZE:
            text = f"{has} {counted(size, 'card')}, not {BIDDING_HAND_SIZE}"
            raise NotationError(Message(text, "wrong_five", seat=seat))
    return deal, fives


def _draw_fives(deal: Deal, seed: int | None = None) -> Masks:
    """Five random cards of each hand. By default the hand itself is the seed.

    Records leave the default ones out, so that choice is part of their format and must not change.
    """
    fives = []
    for hand in deal.masks:
        key = partial(_core.random_word, hand if seed is None else seed)
        cards = sorted(map(int, cards_of(hand)), key=key)
        fives.append(sum(1 << card for card in cards[:BIDDING_HAND_SIZE]))
    return tuple(fives)
