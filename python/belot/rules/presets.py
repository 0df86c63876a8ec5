"""The rule variants, and the two presets."""

from typing import Any, Literal, TypeAlias

from belot.arguments import check_choice, check_count, check_flag, check_integer, check_type
from belot.cards.notation.vocabulary import clean
from belot.errors import Message, NotationError, listed, short_repr
from belot.values import Recipe, Value, assemble, forward

RulesLike: TypeAlias = "Rules | str"

_MAX_TARGET = 1_000_000
FIELDS: dict[str, tuple[Any, Any]] = {
    "rounds_up": ("more", "fewer"),
    "fours_cancel_runs": (True, False),
    "longer_hundred_wins": (False, True),
    "win_on_capot": (True, False),
    "shows_declared_cards": (True, False),
    "no_trumps_doubles_capot": (False, False),
    "contra_multiplies_capot": (True, True),
    "capot_cancels_contra": (False, False),
    "last_trick": (10, 10),
    "target": (151, 151),
}
"""Each field's value in the two presets."""


class Rules(Value):
    """A preset, `"basic"` or `"official"`, or other rules, with any fields changed.

    Attributes:
        rounds_up: Which team rounds up when both end in 6 in a suit or in 4 in all trumps: the one
            with `"more"` points or the one with `"fewer"`.
        fours_cancel_runs: Whether fours and runs are one contest, or each is settled alone.
        longer_hundred_wins: Whether length decides between two hundreds before the top card does.
        win_on_capot: Whether a match can end on a capot.
        shows_declared_cards: Whether a seat shows its runs and fours as it declares them, or says
            only their kinds until the last trick is over.
        no_trumps_doubles_capot: Whether the capot bonus in no trumps is 180 instead of 90.
        contra_multiplies_capot: Whether a contra or recontra multiplies the capot bonus too.
        capot_cancels_contra: Whether a deal with a capot is written as if it were not doubled.
        last_trick: The points for the last trick, 10 or 0.
        target: The written points that win a match.
    """

    rounds_up: Literal["more", "fewer"]
    fours_cancel_runs: bool
    longer_hundred_wins: bool
    win_on_capot: bool
    shows_declared_cards: bool
    no_trumps_doubles_capot: bool
    contra_multiplies_capot: bool
    capot_cancels_contra: bool
    last_trick: int
    target: int
    _key = forward(*FIELDS)

    def __new__(
        cls,
        preset: RulesLike = "basic",
        *,
        rounds_up: Literal["more", "fewer"] | None = None,
        fours_cancel_runs: bool | None = None,
        longer_hundred_wins: bool | None = None,
        win_on_capot: bool | None = None,
        shows_declared_cards: bool | None = None,
        no_trumps_doubles_capot: bool | None = None,
        contra_multiplies_capot: bool | None = None,
        capot_cancels_contra: bool | None = None,
        last_trick: int | None = None,
        target: int | None = None,
    ) -> "Rules":
        """Start from the preset and check each change."""
        arguments, base = locals(), _preset(preset)
        changes = {f: _checked(f, arguments[f]) for f in FIELDS if arguments[f] is not None}
        return assemble(cls, **vars(base) | changes) if changes else base

    def _recipe(self) -> Recipe:
        name, changes = _nearest_preset(self)
        return Recipe(Rules, name, **changes)

    def __str__(self) -> str:
        name, changes = _nearest_preset(self)
        return ", ".join([name, *(f"{field}={value}" for field, value in changes.items())])


_PRESETS = {
    name: assemble(Rules, **{field: values[column] for field, values in FIELDS.items()})
    for column, name in enumerate(("basic", "official"))
}


def short_rules(rules: Rules) -> "RulesLike | None":
    """The shortest `rules=` argument for another value's recipe: `None` for the default."""
    name, changes = _nearest_preset(rules)
    return rules if changes else None if name == "basic" else name


def _nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The preset that needs the fewest changes to give these rules, and those changes."""
    changes = {
        name: {f: value for f, value in vars(rules).items() if value != getattr(preset, f)}
        for name, preset in _PRESETS.items()
    }
    return min(changes.items(), key=lambda item: len(item[1]))


def _preset(preset: RulesLike) -> Rules:
    if isinstance(preset, Rules):
        return preset
    check_type(preset, str, "rules", "a Rules or a preset's name")
    if (rules := _PRESETS.get(clean(preset, "a preset's name"))) is None:
        text = f"{short_repr(preset)} is not a preset: use {listed(_PRESETS, 'or')}"
        raise NotationError(Message(text, "choices", what="a preset"))
    return rules


def _checked(field: str, value: object) -> object:
    if field == "target":
        return check_count(value, field, minimum=1, maximum=_MAX_TARGET)
    if field == "last_trick":
        return check_choice(check_integer(value, field), field, (10, 0))
    if field == "rounds_up":
        return check_choice(value, field, ("more", "fewer"))
    return check_flag(value, field)
