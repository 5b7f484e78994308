"""Undo what saving or copying did to a text, and keep the way back to its offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from msgspec import Struct

from panjue.records import Defendant, Span

_INVISIBLE = "\u200b\ufeff\u200c\u200d\u2060\xad"
_ANY_INVISIBLE = f"[{_INVISIBLE}]"
_DOT_AS_STOP = re.compile(r"[.．｡](?<![A-Za-z0-9].)|[.．｡](?![A-Za-z0-9])")
_FIRST_SENTENCE = 1500
# Three lines in a row that end in mid-sentence, as text taken from a PDF has.
_WRAPPED = re.compile(
    r"\n([^\r\n]{15,100}+)(?<![。；;：:\s])\r?\n(?:[^\r\n]{15,100}+(?<![。；;：:\s])\r?\n){2}"
)
# 孙×；×；, from &times;&times;
_HALF_DECODED = re.compile("×；[×，。]")
_SAMPLE = 800
_FULL_LINE = 0.8


class Cleaned(Struct, gc=False):
    """Each of `gaps` is a place in `text` at which one character was taken out."""

    text: str
    gaps: list[int] = []

    def original(self, span: Span) -> Span:
        start, end = span
        return start + bisect_right(self.gaps, start), end + bisect_right(self.gaps, end - 1)

    def restore_spans(self, defendants: Iterable[Defendant]) -> None:
        # Defendants who are judged in one clause share its charges.
        charges = {id(each): each for one in defendants for each in (*one.charges, *one.prior_charges)}
        for charge in charges.values():
            charge.span = charge.span and self.original(charge.span)


def clean(text: str) -> Cleaned:
    """Without zero-width characters or hard line wraps, and with 。 where dots end the sentences."""
    if text.find("。", 0, _FIRST_SENTENCE) < 0:
        text = _DOT_AS_STOP.sub("。", text)
    noise = []
    for character in _INVISIBLE:
        if character in text:
            noise = [_ANY_INVISIBLE]
            break
    if _HALF_DECODED.search(text, 0, _SAMPLE):
        noise.append("；(?<=×；)")
    middle = len(text) // 3
    if wrapped := _WRAPPED.search(text, middle, middle + _SAMPLE):
        after_full_line = rf"(?<=[^\r\n]{{{int(len(wrapped[1]) * _FULL_LINE)}}}[\r\n])(?<![。；;：:][\r\n])"
        noise += [f"\n{after_full_line}", f"\r{after_full_line}\n"]
    if not noise:
        return Cleaned(text)
    pattern = re.compile("|".join(noise))
    taken = (at for found in pattern.finditer(text) for at in range(*found.span()))
    return Cleaned(pattern.sub("", text), [at - count for count, at in enumerate(taken)])
