"""Text that means nothing to the rules but looks as if it should, and so deserves a warning."""

import re
from difflib import get_close_matches
from functools import lru_cache

from belot.cards.notation import vocabulary
from belot.game.tags import Field
from belot.records.tallies import is_result

_LATIN_TWINS = str.maketrans("аевкмнорстухіѕј01", "aebkmhopctyxisjol", " _-.")
_ORDINARY_NAMES = ("player", "players", "declarer", "играч", "играчи")
_CARD = r"(?:(?:10|[789tjqka])[cdhs♣♦♥♠]|[cdhs♣♦♥♠](?:10|[789tjqka]))"
_FIELD = "|".join(name.casefold() for field in Field for name in field.value)
_STRAIN = "|".join(vocabulary.STRAINS)
_TEAM = "ние|вие|ns|ew|us|them"
_DATA = re.compile(
    rf"""\[\s*+\w[\w .:=-]{{0,40}}+["“„«']             # a tag
    | (?:\[\s*+|^\W*+)(?:{_FIELD})\s*+["“„«] | \[\s*+(?:{_FIELD})\b
    | ^\W*+(?:[0-9]++[\s:;,|/.)"-]++){{1,2}}[0-9]{{1,3}}\W*+$  # a line of a score sheet
    | ^\W*+(?:{_STRAIN}|без коз|всичко коз)[\s,]++[0-9]++\s*+:\s*+[0-9]++\W*+$  # and with a strain
    | \b(?:{_TEAM})[\s:=-]++[0-9]++\W++(?:{_TEAM})[\s:=-]++[0-9]  # each team's points
    | \b(?:[789tjqka10]*+\.){{3}}[789tjqka10]*+\s++(?:\w:)?(?:[789tjqka10]*+\.){{3}}  # hands
    | (?<!\w)(?:{_CARD}[\s,;]++){{3}}{_CARD}           # a trick
    | \b(?:(?:pass|пас)[\s,;]++){{2}}(?:pass|пас)\b    # the end of an auction
    """,
    re.VERBOSE,
)


def looks_like_data(text: str) -> bool:
    """Whether a comment or a title holds a tag, a result, hands, cards or calls."""
    return _DATA.search(text.lower()) is not None or is_result(text)


def _skeleton(name: str) -> str:
    return name.casefold().translate(_LATIN_TWINS)


_NAMES = {_skeleton(name): name for field in Field for name in field.value}


@lru_cache(maxsize=256)
def resembled_tag(name: str) -> str | None:
    """The name of the rules' tag that this one is a slip or a change of alphabet away from."""
    if name.casefold() in _ORDINARY_NAMES:
        return None
    return next(
        (_NAMES[near] for near in get_close_matches(_skeleton(name), _NAMES, 1, 0.75)), None
    )
