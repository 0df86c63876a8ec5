"""What `__init__.py` loads on first use, spelled out for type checkers and editors."""

from belot.analysis.advice import Advice, Option, advise
from belot.analysis.batch import solve_many, tables
from belot.analysis.reviewing import Decision, Review, review
from belot.analysis.sampling import sample
from belot.analysis.solving import CardMargins, Solution, makes, solve, solve_cards
from belot.analysis.stacks import Tables
from belot.analysis.strains import Table, TableRow, table
from belot.bidding import Auction
from belot.bots import Bot, bot
from belot.bots.arena import ArenaResult, arena
from belot.cards import Card, Deal, Hand
from belot.contracts import Call, Contract, Strain
from belot.dealing import deals
from belot.declarations import Declaration, declaration_points
from belot.errors import BelotError, IllegalMoveError, NotationError
from belot.game.match import Match
from belot.game.round import Round
from belot.game.round_score import RoundScore
from belot.game.tally import Tally
from belot.game.view import View
from belot.play import Position, Trick
from belot.records import read, read_deals, read_matches, write
from belot.rules import Rules
from belot.scoring import Outcome, Score, score
from belot.seats import Pair, Seat, Team

__all__ = [
    "Advice",
    "ArenaResult",
    "Auction",
    "BelotError",
    "Bot",
    "Call",
    "Card",
    "CardMargins",
    "Contract",
    "Deal",
    "Decision",
    "Declaration",
    "Hand",
    "IllegalMoveError",
    "Match",
    "NotationError",
    "Option",
    "Outcome",
    "Pair",
    "Position",
    "Review",
    "Round",
    "RoundScore",
    "Rules",
    "Score",
    "Seat",
    "Solution",
    "Strain",
    "Table",
    "TableRow",
    "Tables",
    "Tally",
    "Team",
    "Trick",
    "View",
    "advise",
    "arena",
    "bot",
    "deals",
    "declaration_points",
    "makes",
    "read",
    "read_deals",
    "read_matches",
    "review",
    "sample",
    "score",
    "solve",
    "solve_cards",
    "solve_many",
    "table",
    "tables",
    "write",
]

__version__: str
