"""Build patterns that Python's engine can search quickly."""

import re
from collections.abc import Iterable


def any_of(spellings: Iterable[str]) -> str:
    """An alternation of patterns that each start with a plain character; of two alike, the earlier wins.

    Grouped by that character, a search skips to where one can start and then tries only a few branches.
    """
    tails: dict[str, list[str]] = {}
    for spelling in spellings:
        tails.setdefault(spelling[0], []).append(spelling[1:])
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in tails.items())
