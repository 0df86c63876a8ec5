"""The public names. `__init__.py` reads this list, and loads each name on first use."""

from .advice.advise import (
    Advice as Advice,
    Option as Option,
    advise as advise,
    advise_many as advise_many,
)
from .advice.explanations import Explanation as Explanation
from .advice.puzzles import Puzzle as Puzzle, puzzles as puzzles
from .advice.report import (
    MatchReport as MatchReport,
    PlayerReport as PlayerReport,
    Report as Report,
    report as report,
)
from .advice.review import Decision as Decision, Review as Review, review as review
from .bots.arena import ArenaResult as ArenaResult, arena as arena
from .bots.players import Bot as Bot, bot as bot
from .bots.programs import ProgramBot as ProgramBot
from .cards.card import Card as Card
from .cards.contracts import Call as Call, Contract as Contract, Strain as Strain
from .cards.deal import Deal as Deal, Hand as Hand
from .cards.dealing import deals as deals
from .cards.declarations import Declaration as Declaration
from .cards.seats import Pair as Pair, Seat as Seat, Team as Team
from .errors import (
    BelotError as BelotError,
    IllegalMoveError as IllegalMoveError,
    NotationError as NotationError,
)
from .game.match import Match as Match, Tally as Tally
from .game.round import Round as Round
from .game.round_score import RoundScore as RoundScore
from .game.view import View as View
from .learning.env import env as env
from .learning.envs import Envs as Envs
from .records.reading import read as read, read_deals as read_deals, read_matches as read_matches
from .records.writing import write as write
from .rules.bidding import Auction as Auction
from .rules.declarations import declaration_points as declaration_points
from .rules.play import Position as Position, Trick as Trick
from .rules.presets import Rules as Rules
from .rules.scoring import Outcome as Outcome, Score as Score, score as score
from .solver.arrays import (
    deal_masks as deal_masks,
    solve_array as solve_array,
    solve_cards_array as solve_cards_array,
    solve_many as solve_many,
)
from .solver.estimates import Estimate as Estimate
from .solver.sampling import sample as sample
from .solver.solve import (
    CardMargins as CardMargins,
    Solution as Solution,
    makes as makes,
    solve as solve,
    solve_cards as solve_cards,
)
from .solver.studies import CardStudies as CardStudies, Studies as Studies, Study as Study
from .solver.study import study as study, study_cards as study_cards
from .solver.table import (
    Par as Par,
    Table as Table,
    TableRow as TableRow,
    par as par,
    table as table,
)
from .solver.tables import Tables as Tables, tables as tables

__version__: str
