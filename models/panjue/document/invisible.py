"""Characters that take no room, which would hide a word from every search."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from msgspec import Struct

from panjue.records import Defendant, Span

_INVISIBLE = "\u200b\ufeff\u200c\u200d\u2060\xad"
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}]")


class Visible(Struct, gc=False):
    """A text without them. Each of `gaps` is a place in `text` at which one was taken out."""

    text: str
    gaps: list[int]

    def original(self, span: Span) -> Span:
        start, end = span
        return start + bisect_right(self.gaps, start), end + bisect_right(self.gaps, end - 1)

    def restore_spans(self, defendants: Iterable[Defendant]) -> None:
        # Defendants who are judged in one clause share its charges.
        charges = {id(each): each for one in defendants for each in (*one.charges, *one.prior_charges)}
        for charge in charges.values():
            charge.span = charge.span and self.original(charge.span)


def visible_text(text: str) -> Visible | None:
    """None for the usual text, which has none."""
    for character in _INVISIBLE:
        if character in text:
            gaps = [found.start() - count for count, found in enumerate(_ANY_INVISIBLE.finditer(text))]
            return Visible(_ANY_INVISIBLE.sub("", text), gaps)
    return None
