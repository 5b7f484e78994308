"""The date under the judges' names."""

import re

from panjue.document.dates import DATE, read_date

_GAP = r"[\s、\u200b]"
# 审 判 长 某某 人民陪审员 某某 二〇一一年一月二十日
_JUDGE = re.compile(rf"判{_GAP}{{0,9}}+[长员]")
_DATE = re.compile(DATE)
_BENCH_CHARACTERS = 300
# A decision that no judge signs ends in its date, or in its date and the clerk.
_UNSIGNED = re.compile(
    rf"[。\n]{_GAP}{{0,60}}+({DATE}){_GAP}{{0,60}}+(?:$|[(（]?院?印|代?理?书{_GAP}{{0,9}}记|附)"
)
_CLOSING_CHARACTERS = 120


def read_decided_on(text: str, start: int) -> str | None:
    """`start` is the end of the disposition. Dates in an appendix, or of a term to serve, are passed over."""
    judge = _JUDGE.search(text, start)
    while judge:
        after = judge.end()
        bench_end = text.find("。", after, after + _BENCH_CHARACTERS)
        bench_end = bench_end if bench_end >= 0 else after + _BENCH_CHARACTERS
        if date := _DATE.search(text, after, bench_end):
            return read_date(date[0])
        judge = _JUDGE.search(text, bench_end)
    unsigned = _UNSIGNED.search(text, max(start - 1, len(text) - _CLOSING_CHARACTERS))
    return read_date(unsigned[1]) if unsigned else None
