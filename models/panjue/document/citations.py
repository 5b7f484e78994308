"""Case numbers, as (2011)嘉平刑初字第11号 or (2019)浙0482刑初11号, and the decisions that they cite."""

import re
import unicodedata
from typing import NamedTuple

from panjue.document.numerals import ARABIC, CHINESE_DIGITS, ZEROS
from panjue.document.offices import BRANCH, office_ending_at

OPEN = r"[(（〔\[［【﹝]"
CLOSE = r"[)）〕\]］】﹞]"
YEAR = f"[{ARABIC}{ZEROS}{CHINESE_DIGITS}l]{{4}}"
# What follows the year: 徐民一（民）初字第8950号, 冀0903刑初391、392号, 湘0511刑初84号之一
SERIAL = (
    rf"[^\W\d第号][^\W号]{{0,30}}+(?>(?:[-－—–~～、,，.＊*×()（） ]{{1,3}}+[^\W号]{{0,20}}+){{0,6}})号"
    r"(?:刑[初终更]\d{1,6}号)?"  # a common slip: 辽1381号刑初155号
    rf"(?:[\n、]?之[{CHINESE_DIGITS}十]{{1,2}}|-\d{{1,2}})?"
)

_CITATION = re.compile(rf"{OPEN} ?({YEAR}) ?{CLOSE} ?({SERIAL})")
_CRIMINAL_SERIAL = re.compile("(?!.*[检鉴诉]).*刑")
# A court that is appealed to, or that names another, is not the one that decides.
_COURT = re.compile(f"(?:法院(?>{BRANCH})|[本我]院)(?!的?指[定令]|提[出起])")
_COURT_REACH = 400
_UNTIDY = re.compile("[^一-鿿0-9()]")
_DROPPED = re.compile(r"\s|、(?=之)")


class Citation(NamedTuple):
    court: str | None
    case_number: str
    start: int
    end: int


def format_case_number(year: str | None, serial: str) -> str:
    """With ASCII digits and round brackets, and no spaces."""
    number = f"({year}){serial}" if year else serial
    return unicodedata.normalize("NFKC", _DROPPED.sub("", number)) if _UNTIDY.search(number) else number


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
            is_own = named[0] in ("本院", "我院")
            name = own_court if is_own else office_ending_at(text, start, named.end())
            if name or is_own:
                court = name
                break
        searched = after
        citations.append(Citation(court, format_case_number(year, serial), at, after))
    return citations
