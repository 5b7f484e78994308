"""Case numbers in both forms, (2011)嘉平刑初字第11号 and (2019)浙0482刑初11号, and the decisions cited by them."""

import re
import unicodedata
from typing import NamedTuple

from panjue.document.numerals import ARABIC, CHINESE_DIGITS, ZEROS
from panjue.document.offices import COURT_END, office_ending_at

OPEN = r"[(（〔\[［【﹝]"
CLOSE = r"[)）〕\]］】﹞]"
YEAR = f"[{ARABIC}{ZEROS}{CHINESE_DIGITS}l]{{4}}"
# What follows the year: 徐民一（民）初字第8950号, 冀0903刑初391、392号, 湘0511刑初84号之一
SERIAL = (
    rf"[^\W号]{{1,30}}+(?:[-－—–~～、,，.＊*×()（） ]{{1,3}}+[^\W号]{{0,20}}+){{0,6}}+(?<![一-鿿]{{9}})号"
    rf"(?:[\n、]?之[{CHINESE_DIGITS}十]{{1,2}}|-\d{{1,2}})?"
)

_CITATION = re.compile(rf"{OPEN} ?({YEAR}) ?{CLOSE} ?({SERIAL})")
_CRIMINAL_SERIAL = re.compile("(?!.*[检鉴诉]).*刑")
_COURT = re.compile(f"{COURT_END}|本院")
_COURT_REACH = 400
_DROPPED = re.compile(r"\s|、(?=之)")


class Citation(NamedTuple):
    court: str | None
    case_number: str
    start: int
    end: int


def format_case_number(year: str | None, serial: str) -> str:
    """With ASCII digits and round brackets, and no spaces."""
    if not serial.isalnum():
        serial = _DROPPED.sub("", serial)
    return unicodedata.normalize("NFKC", f"({year}){serial}" if year else serial)


def cited_decisions(text: str, start: int, end: int, own_court: str | None = None) -> list[Citation]:
    """The criminal decisions cited by number in a stretch, each with the court last named before it.

    本院 is `own_court`. Indictments and experts' reports, which are numbered alike, are left out.
    """
    citations = []
    court = None
    searched = start
    for cited in _CITATION.finditer(text, start, end):
        year, serial = cited.groups()
        at, after = cited.span()
        if not (_CRIMINAL_SERIAL.match(serial) or text.startswith(("刑事判", "刑事裁", "刑事附"), after)):
            continue
        if at - _COURT_REACH > searched:
            court, searched = None, at - _COURT_REACH
        for named in reversed(list(_COURT.finditer(text, searched, at))):
            name = own_court if named[0] == "本院" else office_ending_at(text, start, named.end())
            if name or named[0] == "本院":
                court = name
                break
        searched = after
        citations.append(Citation(court, format_case_number(year, serial), at, after))
    return citations
