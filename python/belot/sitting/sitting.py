"""Whose turn it is, the bots' moves, undoing and saving. Nothing here prompts or prints."""

from collections.abc import Mapping

from belot.bots.hosting import Bot, name_of, play_turn
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.deal import Deal
from belot.cards.seats import Seat
from belot.errors import IllegalMoveError
from belot.game.match import Match
from belot.game.moves import replay
from belot.game.round import Round
from belot.sitting.saving import SavedMatch

_BOT_SUFFIX = " bot"


class Sitting:
    """A match under way. People play the seats that have no bot.

    A `deal` is the cards of the sitting's first round; the `seed` shuffles the others.

    Attributes:
        match: The finished rounds, which are saved as each one ends.
        round: The round being played, or just finished.
        bots: The bot at each seat that has one.
        saved: The match's file.
    """

    def __init__(
        self,
        match: Match,
        bots: Mapping[Seat, Bot],
        saved: SavedMatch,
        seed: int,
        deal: Deal | None = None,
    ) -> None:
        self.match, self.bots, self.saved, self._seed = match, bots, saved, seed
        self._warnings: list[str] = []
        self.round = self._next_round(deal)

    def deal(self) -> None:
        """Start the next round."""
        if not self.round.is_over:
            raise IllegalMoveError("the round is not over")
        self.round = self._next_round()

    def move(self, move: Call | Card | str) -> None:
        """Make the move of the person on turn. An illegal one changes nothing."""
        if (seat := self.round.turn) is not None and seat in self.bots:
            raise IllegalMoveError(f"it is {seat.name}'s turn, and a bot sits there")
        self._go_on(self.round.move(move))

    def move_bot(self) -> None:
        """Have the bot on turn make its move."""
        if (seat := self.round.turn) is None or seat not in self.bots:
            raise IllegalMoveError("no bot is on turn")
        self._go_on(play_turn(self.bots[seat], self.round, seat, self.match.totals))

    def undo(self) -> None:
        """Take back a person's last move, with the bots' moves since. A scored round stands."""
        if not self.can_undo:
            raise IllegalMoveError("there is no move to take back")
        self.round = self._peoples_turns()[-1]

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return not self.round.is_over and bool(self._peoples_turns())

    @property
    def is_saved(self) -> bool:
        """Whether the file holds every finished round."""
        return self.saved.rounds == len(self.match.rounds)

    def save(self) -> None:
        """Write the finished rounds. A failure is only a warning, as it is no reason to stop."""
        before = self.saved.path
        try:
            self.saved.save(self.match)
        except OSError as error:
            self._warnings.append(f"The match could not be saved: {error}")
        if (path := self.saved.path) != before:
            self._warnings.append(
                f"{before} was changed by somebody else, so the match goes to {path}."
            )

    def take_warnings(self) -> list[str]:
        """What the players have yet to be told about saving."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def _peoples_turns(self) -> list[Round]:
        return [moment for moment, _ in replay(self.round) if moment.turn not in self.bots]

    def _go_on(self, round: Round) -> None:
        self.round = round
        if round.is_over:
            self.match = self.match.add(round)
            self.save()

    def _next_round(self, deal: Deal | None = None) -> Round:
        """Its tags name the bots, where the record does not yet."""
        tags = {
            seat.name: name_of(bot) + _BOT_SUFFIX
            for seat, bot in self.bots.items()
            if name_of(bot) != recorded_bot(self.match, seat)
        }
        return self.match.next_round(seed=None if deal else self._seed, deal=deal, tags=tags)


def recorded_bot(match: Match, seat: Seat) -> str:
    """The name of the bot that last sat at a seat; empty if the record names none."""
    names = (round.tags[seat.name] for round in match.rounds[::-1] if seat.name in round.tags)
    return next(names, "").removesuffix(_BOT_SUFFIX)
