"""Where a case was tried. The court says so best; other offices speak only where it leaves doubt."""

import re
from collections.abc import Iterator

from panjue.document.offices import BRANCH, SUPREME_COURT, office_ending_at
from panjue.law.places import (
    NOWHERE,
    Divisions,
    Place,
    agreed_place,
    divisions_coded,
    divisions_named,
    narrow,
    only_place,
    place_named,
)

# 浙0482刑初, 浙04刑终, 浙刑终. Before 2016 the characters were each court's own choice.
_COURT_CODE = re.compile(r"(?:\(.{4}\))?(.(?:\d\d){1,2}|.(?=刑[^字]{1,3}\d))(?!\d)")
_COURT = re.compile(f"法院{BRANCH}")
_DESIGNATED = re.compile("指定[一-龥]{2,30}?法院")
_PRISON = re.compile("监狱|管教所")
_APPEAL_COURT = re.compile("级人民法院(?=提[出起]上诉)")
_ACCOUNT_CHARACTERS = 3000
_PRISON_CHARACTERS = 300


def read_venue(
    text: str, end: int, court: str | None, case_number: str | None, year: int | None, prosecutor: str | None
) -> Place:
    """`end` is where the heading ends. A level that stays ambiguous is None."""
    # Without a court, the prosecuting office of a first instance lies where the court does.
    office = court or (prosecutor if text.startswith("公诉", end) else None)
    if office and (place := place_named(office)):
        return place
    if court and court.endswith(SUPREME_COURT):
        return _place_of_lower_court(text, end, prosecutor)
    divisions: Divisions = ()
    place = NOWHERE
    for hints in _hints(text, end, court, case_number, prosecutor):
        divisions = narrow(divisions, hints)
        place = agreed_place(divisions, year)
        if place.city or (place.province and len(divisions) == 1):
            break
    return place


def _hints(
    text: str, end: int, court: str | None, case_number: str | None, prosecutor: str | None
) -> Iterator[Divisions]:
    if court:
        yield divisions_named(court)
    if case_number and (code := _COURT_CODE.match(case_number)):
        yield divisions_coded(code[1])
    if prosecutor:
        # On appeal, the office of first instance lies in the court's prefecture, but in a county of its own.
        on_appeal = text.startswith(("原", "抗"), end)
        yield _widened(divisions_named(prosecutor), 4) if on_appeal else divisions_named(prosecutor)
    # A sentence is changed by a court of the province where it is served.
    elif text.startswith("罪犯", end) and (prison := _PRISON.search(text, end, end + _PRISON_CHARACTERS)):
        yield _widened(divisions_named(office_ending_at(text, end, prison.end()) or ""), 2)
    if above := _APPEAL_COURT.search(text, end):
        yield divisions_named(office_ending_at(text, end, above.end()) or "")


def _widened(divisions: Divisions, digits: int) -> Divisions:
    return [
        division._replace(code=division.code[:digits], place=Place(*division.place[: digits // 2]))
        for division in divisions
    ]


def _place_of_lower_court(text: str, end: int, prosecutor: str | None) -> Place:
    """The court that is designated to try the case, or else the first that is said to have tried it."""
    limit = end + _ACCOUNT_CHARACTERS
    if "管辖" in text[:40] and (designated := _DESIGNATED.search(text, end, limit)):
        end = designated.start()
    elif prosecutor and (place := place_named(prosecutor)) and place.city:
        return place  # an office accuses before the court of its own place
    elif prosecutor and (trial := text.find("法院审理", end, limit)) >= 0:
        end = max(end, text.rfind("。", end, trial))  # past the courts of earlier convictions
    for named in _COURT.finditer(text, end, limit):
        if divisions := divisions_named(office_ending_at(text, end, named.end()) or ""):
            return only_place(divisions) or agreed_place(
                narrow(divisions, divisions_named(prosecutor or "")), None
            )
    return agreed_place(divisions_named(prosecutor or ""), None)
