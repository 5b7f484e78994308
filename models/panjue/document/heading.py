"""The heading of a judgment: court, title and case number, and from them the year and the place."""

import re
from typing import Literal

from msgspec import Struct

from panjue.document.citations import CLOSE, OPEN, SERIAL, YEAR, format_case_number
from panjue.document.dates import read_year
from panjue.document.offices import COURT_END, PROSECUTOR_END, office_ending_at, office_name
from panjue.document.venue import read_venue

_MAX_HEADING = 3000
_ACCOUNT_CHARACTERS = 1500
_SPACES = r" \t\r\xa0\u3000\u200b-\u200f\u2060\ufeff"
_WITHOUT_SPACES = re.compile(f"[{_SPACES}]+").sub

# A heading is a run of these, in any order, with or without breaks between them. It ends where prose
# starts. A later court or title replaces an earlier one, which was the page's own.
_WORDS = r"[^\n、，。院书(（〔\[［【]{0,80}+"
_NOT_CITED = r"(?!(?:刑事|民事|行政|执行|判决|裁定|起诉)(?!.{0,8}书(?:\n|$)))"
_NUMBER = rf"{OPEN}({YEAR}){CLOSE}({SERIAL}){_NOT_CITED}(?:[\n、]?{OPEN}{YEAR}{CLOSE}{SERIAL}){{0,9}}+"
_YEARLESS_NUMBER = r"(?<![^\n、书])([^\W号]{2,24}+(?<=\d)号)(?=[\n、]|$)"
_ENDS_LINE = r"[^。\n]{0,20}\n"
_COURT = (
    rf"({_WORDS}(?<=法)院{COURT_END.removeprefix('法院')})"
    rf"(?=[\n、]|$|[^，。\n号于以]{{0,12}}书(?![，。])|{OPEN}{YEAR}{CLOSE}{SERIAL}{_NOT_CITED}|{_ENDS_LINE})"
)
_TITLE = rf"({_WORDS}(?<=[决定知解诉])书)(?![，。])"
_FURNITURE = rf"{_WORDS}[^，。]|{_WORDS}，[^\n。]{{0,100}}?(?:\n|书(?![，。]))"
_HEADING = re.compile(
    rf"(?:[\n、]*+(?:{_NUMBER}|{_COURT}|{_TITLE}|{_YEARLESS_NUMBER}|{_FURNITURE})){{0,200}}"
)

# 原公诉机关：某县人民检察院
_LISTED_PROSECUTOR = re.compile(
    rf"(?:原审?)?[公抗]诉机关(?:[（(][^）)]{{2,12}}[）)])?[:：、\n{_SPACES}]{{0,9}}+([^\W院]{{2,40}}+(?<=检察)院"
    rf"{PROSECUTOR_END.removeprefix('检察院')})"
)
# 某县人民检察院以某检刑诉（2014）57号起诉书指控
_ACCUSING_PROSECUTOR = re.compile(f"({PROSECUTOR_END})(?:指控|[以于][^。，]{{0,50}}?(?:起诉书|提起公诉))")
_OTHER_MATTER = re.compile("民事|行政|执行|赔偿")
_OTHER_NUMBER = re.compile("[民行执商赔破知]")
_CRIMINAL_TITLE = re.compile("刑|收监|监外|假释")
_OPENING = 400
_NOT_CRIMINAL = re.compile("民事|行政|执行|民[初终申特再辖]|商[初终]|行[初终审申]|[执赔]|纠纷|原告")
_CRIMINAL = re.compile("刑事|刑[初终更核申再辖]|公诉|被告人|罪犯")


class Heading(Struct, gc=False):
    court: str | None = None
    case_number: str | None = None
    case_year: int | None = None
    prosecutor: str | None = None
    province: str | None = None
    city: str | None = None
    county: str | None = None
    title: str = ""

    @property
    def criminal(self) -> bool | None:
        """False for a civil, administrative or enforcement document; None where the heading does not say."""
        number = self.case_number or ""
        if "刑" in number or _CRIMINAL_TITLE.search(self.title):
            return True
        return False if _OTHER_MATTER.search(self.title) or _OTHER_NUMBER.search(number) else None

    @property
    def form(self) -> Literal["judgment", "ruling", "other"] | None:
        if self.title.endswith("判决书"):
            return "judgment"
        if self.title.endswith("裁定书"):
            return "ruling"
        return "other" if self.title else None


def read_heading(text: str, end: int, court: str | None = None, case_number: str | None = None) -> Heading:
    """`end` is where the party list starts, or 0. `court` and `case_number` stand in where the text has none."""
    listed = _LISTED_PROSECUTOR.match(text, end)
    year = serial = written_court = title = None
    if end or not listed:
        year, serial, written_court, title = _read_lines(
            text[: end if 0 < end < _MAX_HEADING else _MAX_HEADING]
        )
    if not serial and case_number:
        year, serial, _, _ = _read_lines(case_number[:_MAX_HEADING])
    if written_court:
        court = office_name(written_court) or court
    elif court:
        court = _WITHOUT_SPACES("", court).strip() or None

    if listed:
        prosecutor = office_name(listed[1])
    elif accusing := _ACCUSING_PROSECUTOR.search(text, end, end + _ACCOUNT_CHARACTERS):
        prosecutor = office_ending_at(text, end, accusing.end(1))
    else:
        prosecutor = None

    number = format_case_number(year, serial) if serial else None
    case_year = read_year(year) if year else None
    province, city, county = read_venue(text, end, court, number, case_year, prosecutor)
    return Heading(court, number, case_year, prosecutor, province, city, county, title or "")


def _read_lines(written: str) -> tuple[str | None, str | None, str | None, str | None]:
    """The case number's year and serial, the court and the title."""
    lines = _HEADING.match(_WITHOUT_SPACES("", written))
    assert lines  # it also matches nothing
    year, serial, court, title, yearless = lines.groups()
    return year, serial or yearless, court, title


def is_not_criminal(text: str) -> bool:
    """Whether a document that lists no criminal defendant shows itself to be civil or administrative."""
    opening = "".join(text[:_OPENING].split())
    return _NOT_CRIMINAL.search(opening) is not None and _CRIMINAL.search(opening[:120]) is None
