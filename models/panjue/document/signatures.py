"""The date under the judges' names."""

import re

from panjue.document.dates import DATE, read_date

# 审判长…二〇一九年五月六日, or a date on a line of its own where no judge signs.
_JUDGE = re.compile(r"审\s{0,3}[判理]?\s{0,3}[长员]|陪\s{0,3}审\s{0,3}员")
_DATE = re.compile(DATE)
_LAST_DATE = re.compile(rf"[\s。、]({DATE})(?![\s]{{0,3}}[起止至，,作向被])")
_BENCH = 400


def read_decided_on(text: str, start: int) -> str | None:
    """`start` is at or before the signatures."""
    if judge := _JUDGE.search(text, start):
        signed = _DATE.search(text, judge.end(), judge.end() + _BENCH)
        if signed:
            return read_date(signed[0])
    dates = _LAST_DATE.findall(text, max(start - _BENCH // 10, len(text) - _BENCH // 4))
    return read_date(dates[-1]) if dates else None
