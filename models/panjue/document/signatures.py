"""The date under the judges' names."""

import re

from panjue.document.dates import DATE, MONTH_AND_DAY, YEAR_STARTS, read_date

_GAP = r"[\s、\u200b]{0,9}+"
# The bench is read from its last judge, and ends at a sentence or an appendix.
_NAMES = f"[^判。附《{YEAR_STARTS}]{{0,300}}+"
# 审 判 长 王一 人民陪审员 某某 二〇一一年一月二十日
_SIGNED = re.compile(rf"判{_GAP}[长员]{_NAMES}(?:[{YEAR_STARTS}]{_NAMES}){{0,9}}?({DATE})(?![起止至])")

# Where no judge signs, the date stands over the clerk's name, or alone and in Chinese numerals.
# A date in Arabic numerals that stands alone is a web page's own.
_CLERK = rf"{_GAP}(?:法{_GAP}官{_GAP}助|(?:代理?|见习)?{_GAP}书{_GAP}记)"
_ENDS_A_LINE = re.compile(rf"年{MONTH_AND_DAY}(?=(?P<clerk>{_CLERK})|\s|$|[(（]?院?印|附|微信)")
_ALONE = re.compile(rf"(?<=[。.\s、知])(?=[一二]){DATE}$")
_OVER_THE_CLERK = re.compile(f"{DATE}$")
_DATE_CHARACTERS = 40


def read_decided_on(text: str, start: int) -> str | None:
    """`start` is the end of the disposition. Dates in an appendix, or of a term to serve, are passed over."""
    if signed := _SIGNED.search(text, start):
        return read_date(signed[1])
    # With no signature to end it, a disposition may take in the date.
    at = max(start - _DATE_CHARACTERS, 0)
    while day := _ENDS_A_LINE.search(text, at):
        at = day.end()
        whole = _OVER_THE_CLERK if day["clerk"] else _ALONE
        if date := whole.search(text, max(at - _DATE_CHARACTERS, 0), at):
            return read_date(date[0])
    return None
