"""The heading: court, case number and prosecutor, and the place that they point to."""

import re
from functools import lru_cache

from msgspec import Struct

from panjue.document.citations import CASE_NUMBER, office_ending_at, plain_case_number
from panjue.law.places import Place, agreed_place, divisions_coded, divisions_named, narrow

_LONGEST_HEADING = 400
_OPENING = 1200
_PROSECUTOR = re.compile("检察院(?:[^\\s，,。、以指]{1,12}分院)?")
_CODE = re.compile(r"[一-鿿]\d{0,4}(?=[刑民行执])")
_NOT_CRIMINAL = re.compile("民事|行政|执行|民[初终申特再辖]|商[初终]|行[初终审申]|[执赔]|纠纷|原告")
_CRIMINAL = re.compile("刑事|刑[初终更核申再辖]|公诉|被告人|罪犯")


class Heading(Struct, gc=False):
    court: str | None
    prosecutor: str | None
    case_number: str | None
    case_year: int | None
    province: str | None
    city: str | None
    county: str | None


def read_heading(text: str, end: int, court: str | None = None, case_number: str | None = None) -> Heading:
    """`end` is where the party list starts. `court` and `case_number` stand in where the text has none."""
    heading = "".join(text[max(end - _LONGEST_HEADING, 0) : end].split(" "))
    if (at := heading.rfind("法院")) < 0 and "院" in heading:
        heading = "".join(heading.split())
        at = heading.rfind("法院")
    if at >= 0:
        court = office_ending_at(text, 0, at + 2) if text.startswith("法院", at) else None
        court = court or office_ending_at(heading, 0, at + 2)
    if number := CASE_NUMBER.search(heading) or (case_number and CASE_NUMBER.search(case_number)):
        case_number = plain_case_number(number)
    year = int(number[1]) if number else None

    office = _PROSECUTOR.search(text, end, end + _OPENING)
    prosecutor = office_ending_at(text, end, office.end()) if office else None
    tried_at = court
    if not court or "最高" in court:
        lower = text.find("人民法院", end, end + _OPENING) if court or not prosecutor else -1
        tried_at = office_ending_at(text, end, lower + 4) if lower >= 0 else None
    code = _CODE.match(case_number, 6) if case_number and year and year >= 2016 else None
    place = _place(tried_at, code[0] if code else None, prosecutor, year)
    return Heading(court, prosecutor, case_number, year, *place)


@lru_cache(maxsize=16384)
def _place(court: str | None, code: str | None, prosecutor: str | None, year: int | None) -> Place:
    divisions = divisions_named(court.removeprefix("中华人民共和国")) if court else ()
    if code:
        divisions = narrow(divisions, divisions_coded(code))
    if prosecutor:
        divisions = narrow(divisions, divisions_named(prosecutor))
    return agreed_place(divisions, year)


def is_not_criminal(text: str) -> bool:
    """Whether a document that lists no criminal defendant shows itself to be civil or administrative."""
    opening = "".join(text[:_LONGEST_HEADING].split())
    return _NOT_CRIMINAL.search(opening) is not None and _CRIMINAL.search(opening[:120]) is None
