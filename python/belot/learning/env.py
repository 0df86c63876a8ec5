"""`belot.env`, which imports PettingZoo only when it is called."""

from typing import Any, Literal

from belot.arguments import check_choice
from belot.optional import importing
from belot.rules.presets import Rules, RulesLike


def env(rules: RulesLike = "basic", *, render_mode: Literal["ansi", "human"] | None = None) -> Any:
    """A PettingZoo AEC environment for one round. It needs the extra `rl`.

    The agents are `"S"`, `"E"`, `"N"` and `"W"`. Each observes a dict of `"observation"` and
    `"action_mask"`. Those, the actions and the rewards are as in `Envs`. After `reset`, the
    attribute `round` is the `Round` as it stands.

    Args:
        rules: A `Rules` or a preset's name.
        render_mode: Whether `render` returns the round as text, or it is printed after each move.
    """
    check_choice(render_mode, "render_mode", ("ansi", "human", None))
    with importing("pettingzoo", for_="belot.env"):
        from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

    from belot.learning.round_env import RoundEnv

    return OrderEnforcingWrapper(RoundEnv(Rules(rules), render_mode))
