"""A `Round` behind PettingZoo's turn-based interface."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from belot import Round, Rules, _core
from belot.arguments import check_count, check_seed
from belot.cards.seats import SEATS
from belot.learning.envs import Envs, after_action

_OBSERVATION_BOUND = 10


class RoundEnv(AECEnv[str, Any, Any]):
    """What `belot.env` wraps."""

    round: Round

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        self.metadata = {
            "name": f"belot_v{_core.OBSERVATION_VERSION}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = agents = [str(seat) for seat in SEATS]
        self.action_spaces = {agent: spaces.Discrete(len(Envs.moves)) for agent in agents}
        self.observation_spaces = {agent: _observation_space() for agent in agents}
        self._seed: int | None = None  # Unset until a reset gives one, so that copies differ.

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Pick a dealer and deal. A seed also fixes the rounds of later resets that have none."""
        seed = self._seed if seed is None else seed
        start = check_seed(seed)
        next_seed, dealer, cards = (_core.random_word(start, stream) for stream in range(3))
        self._seed = None if seed is None else next_seed
        self.agents = self.possible_agents.copy()
        self.infos = {agent: {} for agent in self.agents}
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._move_to(Round(SEATS[dealer % len(SEATS)], seed=cards, rules=self.rules))

    def step(self, action: int | None) -> None:
        """Move for the selected agent. An illegal action is refused, and changes nothing."""
        if self.round.is_over:
            self._was_dead_step(action)
        else:
            number = check_count(action, "action", maximum=len(Envs.moves) - 1)
            self._move_to(after_action(self.round, number))

    def _move_to(self, round: Round) -> None:
        self.round = round
        lead = score.ns - score.ew if (score := round.score) else 0
        self.rewards = {str(seat): float(-lead if int(seat.team) else lead) for seat in SEATS}
        self.terminations = dict.fromkeys(self.agents, round.is_over)
        self.agent_selection = str(round.turn or round.auction.leader)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What the agent knows, and its legal actions: none unless it is on turn."""
        view = self.round.view(agent)
        legal = {*view.legal_calls, *view.legal_cards}
        mask = np.array([move in legal for move in Envs.moves], np.int8)
        return {"observation": view.observation(), "action_mask": mask}

    def render(self) -> str | None:
        """The round with every hand: printed in the mode `"human"`, and otherwise returned."""
        if self.render_mode != "human":
            return str(self.round)
        print(self.round)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, _OBSERVATION_BOUND, (Envs.size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(Envs.moves),), np.int8),
    )
