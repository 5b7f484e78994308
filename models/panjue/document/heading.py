"""The heading of a judgment: court, title and case number, and from them the year and the place."""

import re

from msgspec import Struct

from panjue.document.citations import CLOSE, OPEN, SERIAL, YEAR, format_case_number
from panjue.document.dates import read_year
from panjue.document.offices import BRANCH, office_ending_at, office_name
from panjue.document.venue import read_venue

_MAX_HEADING = 3000
_ACCOUNT_CHARACTERS = 1500
_SPACES = r" \t\xa0\u3000\u200b-\u200f\u2060\ufeff"
_WITHOUT_SPACES = re.compile(f"[{_SPACES}][{_SPACES}]*").sub

# A heading is a run of these, in any order, with or without breaks between them, amid a web page's
# furniture. It ends once it has all three, or where prose starts. Until then a later one replaces an earlier.
_BREAKS = r"\r\n、"
_WORDS = rf"[^{_BREAKS}，。院书(（〔\[［【]{{0,80}}+"
# 某某号刑事判决, is cited in a sentence; 某某号刑事判决书 at the end of a line is a page's title.
_NOT_CITED = r"(?![一-鿿]{0,8}?(?:判决|裁定|决定|通知|起诉)(?!书(?:[\r\n]|$)))"
_ANY_NUMBER = f"{OPEN}{YEAR}{CLOSE}{SERIAL}{_NOT_CITED}"
_NUMBER = rf"{OPEN}({YEAR}){CLOSE}({SERIAL}){_NOT_CITED}"
_TITLE = rf"({_WORDS}(?<=[决定知解诉])书)(?![，。])"
_COURT = (
    rf"({_WORDS}(?<=法)院{BRANCH})(?![{_BREAKS}]{{0,2}}网)"  # 某某法院网 is a site
    rf"(?=[{_BREAKS}]|$|[^，。\n号于以]{{0,12}}书(?![，。])|{_ANY_NUMBER}|[^。\n]{{0,20}}\n)"
)
_YEARLESS_NUMBER = rf"(?<![^{_BREAKS}书])([^\W刑院书]{{1,8}}+刑[^\W事号院书]{{2,12}}+(?<=\d)号){_NOT_CITED}"
_FURNITURE = (
    rf"(?!{OPEN}){_WORDS}(?={OPEN})|{_WORDS}(?:[^，。]|，(?![男女])[^\n。]{{0,100}}?(?:\n|书(?![，。])))"
)
_STOP_IF_WHOLE = "(?(2)(?(3)(?(4)(?s:.*))))"
_LINES = re.compile(
    rf"(?:[{_BREAKS}]*+(?:{_NUMBER}|{_TITLE}|{_COURT}|{_YEARLESS_NUMBER}|{_FURNITURE}){_STOP_IF_WHOLE}){{0,200}}"
)

# 原公诉机关：某县人民检察院
_LISTED_PROSECUTOR = re.compile(
    rf"(?:原审?)?[公抗]诉机关(?:[（(][^）)]{{2,12}}[）)]|[暨及和即][^。]{{2,16}}?(?:诉人|告人|机关))?[:：{_BREAKS}{_SPACES}]{{0,9}}+"
    rf"([^\W院]{{2,40}}+(?<=检察)院{BRANCH})"
)
# 某县人民检察院以某检刑诉（2014）57号起诉书指控
_ACCUSING_PROSECUTOR = re.compile(f"检察院{BRANCH}(?=指控|[以于][^。，]{{0,50}}?(?:起诉书|提起公诉))")

_CRIMINAL_HEADING = re.compile("刑|收监|监外|假释")
_OTHER_HEADING = re.compile("[民行执商赔破]")
_OPENING_CHARACTERS = 400
_CRIMINAL_OPENING = re.compile(".{0,120}?(?:刑事|公诉|被告人|罪犯)", re.DOTALL)
_OTHER_OPENING = re.compile("民事|行政|执行|赔偿|纠纷|原告")


class Heading(Struct, gc=False):
    court: str | None
    case_number: str | None
    case_year: int | None
    prosecutor: str | None
    province: str | None
    city: str | None
    county: str | None
    title: str | None


def read_heading(text: str, end: int, court: str | None = None, case_number: str | None = None) -> Heading:
    """`end` is where the party list starts, or 0. The last two stand in where the text has none."""
    prosecutor: str | None
    if listed := _LISTED_PROSECUTOR.match(text, end):
        prosecutor = listed[1]
    elif text.startswith("罪犯", end):  # nobody is accused in a change of sentence
        prosecutor = None
    elif accusing := _ACCUSING_PROSECUTOR.search(text, end, end + _ACCOUNT_CHARACTERS):
        prosecutor = office_ending_at(text, end, accusing.end())
    else:
        prosecutor = None

    own_court = number = year = title = None
    if end or not listed:
        own_court, number, year, title = _read_lines(text[: end if 0 < end < _MAX_HEADING else _MAX_HEADING])
    if case_number and not number:
        _, number, year, _ = _read_lines(case_number[:_MAX_HEADING])
    court = own_court or (court and "".join(court.split())) or None

    province, city, county = read_venue(text, end, court, number, year, prosecutor)
    return Heading(court, number, year, prosecutor, province, city, county, title)


def _read_lines(written: str) -> tuple[str | None, str | None, int | None, str | None]:
    """The court, the case number, its year, and the title."""
    lines = _LINES.match(_WITHOUT_SPACES("", written))
    assert lines  # it also matches nothing
    year, serial, title, court, yearless = lines.groups()
    court = court and office_name(court)
    if serial:
        return court, format_case_number(year, serial), read_year(year), title
    return court, yearless and format_case_number(None, yearless), None, title


def is_not_criminal(text: str, heading: Heading) -> bool:
    """Whether a document is civil, administrative or of enforcement, by its heading or else its opening."""
    stated = f"{heading.title or ''}{heading.case_number or ''}"
    if _CRIMINAL_HEADING.search(stated):
        return False
    if _OTHER_HEADING.search(stated.replace("人民", "")):
        return True
    return bool(_OTHER_OPENING.search(text, 0, _OPENING_CHARACTERS)) and not _CRIMINAL_OPENING.match(text)
