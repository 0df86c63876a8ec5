"""The terms that a round is played on: its rules and the points that hang over it."""

from typing import Any, NamedTuple

from belot.errors import BelotError
from belot.rules import Rules, RulesLike
from belot.scoring import check_hanging


class Terms(NamedTuple):
    """What was stated for a round. A match fills in what was not, and overrules nothing."""

    stated_rules: Rules | None
    stated_hanging: int | None

    @classmethod
    def checked(cls, rules: "RulesLike | None", hanging: int | None) -> "Terms":
        """The terms from a user's arguments."""
        return cls(
            None if rules is None else Rules(rules),
            None if hanging is None else check_hanging(hanging),
        )

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.stated_rules or _DEFAULT_RULES

    @property
    def hanging(self) -> int:
        """The points that hang from earlier deals."""
        return self.stated_hanging or 0

    def in_match(self, rules: Rules, hanging: int) -> "Terms":
        """The match's terms, once it is sure that the round stated no others."""
        if self.stated_rules not in (None, rules):
            raise BelotError(f"the round's rules ({self.rules}) are not the match's ({rules})")
        if self.stated_hanging not in (None, hanging):
            raise BelotError(
                f"the round has {self.hanging} hanging from earlier deals, "
                f"but the match has {hanging}"
            )
        return Terms(rules, hanging or None)

    def as_options(self) -> dict[str, Any]:
        """The keyword arguments that state these terms."""
        options: dict[str, Any] = {}
        if self.stated_rules is not None:
            options["rules"] = self.stated_rules._as_option().get("rules", "basic")
        if self.stated_hanging is not None:
            options["hanging"] = self.stated_hanging
        return options


_DEFAULT_RULES = Rules()
