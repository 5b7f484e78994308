"""Whole dates in Chinese or Arabic numerals: 二〇一一年一月二十日, 2011年 1月20日."""

import re
from datetime import date
from functools import lru_cache

from panjue.document.numerals import ARABIC, CHINESE_DIGITS, ZEROS, read_number

_SPACES = r"[ \t\u3000\xa0\u200b]"
_GAP = _SPACES + "{0,3}"
_YEAR = f"[12１２一二](?:{_GAP}[{ARABIC}{ZEROS}{CHINESE_DIGITS}]){{3}}"
_SMALL = f"(?:{_GAP}[{ARABIC}{ZEROS}{CHINESE_DIGITS}十廿卅元]){{1,3}}"
DATE = f"{_YEAR}{_GAP}年{_SMALL}{_GAP}月{_SMALL}{_GAP}[日号]"
"""A pattern piece without groups that matches a year, month and day."""

_FIELDS = re.compile("(.{4})年(.{1,3})月(.{1,3}?)[日号]?")
_WITHOUT_SPACES = re.compile(_SPACES).sub
_YEARS = range(1900, 2100)


@lru_cache(maxsize=32768)
def read_date(written: str) -> str | None:
    """The ISO form of what `DATE` matched, or None where there is no such day."""
    fields = _FIELDS.fullmatch(_WITHOUT_SPACES("", written).replace("元月", "一月"))
    if not fields:
        return None
    year, month, day = map(read_number, fields.groups())
    if not (isinstance(year, int) and isinstance(month, int) and isinstance(day, int) and year in _YEARS):
        return None
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
