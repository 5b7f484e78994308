"""The party list that opens a judgment: where it lies, and the criminal defendants in it."""

import re

from msgspec import Struct

from panjue.document.roles import PROSECUTORS, ROLE, standing
from panjue.records import PartyKind, Sex

MAX_DEFENDANTS = 1000
_MAX_HEADING = 3000


class Party(Struct, gc=False):
    """A criminal defendant. `start` and `end` bound their own paragraph, role words included."""

    name: str
    masked: bool
    kind: PartyKind
    sex: Sex | None
    birth_date: str | None
    role: str
    start: int
    end: int


class PartyList(Struct, gc=False):
    """`start` is where the heading ends and `end` where the account of the proceedings starts."""

    start: int
    end: int
    defendants: list[Party]
    cut: bool = False


_GAP = r"\s\u200b-\u200f\u2060\ufeff"
_ENTRY = re.compile(
    rf"({ROLE})[:：{_GAP}]{{0,9}}+(?:自报名?)?([^，,。；;、：:（(\r\n]{{0,60}}+)"
    r"(?:[（(][^）)。]{1,60}[）)])?(?:[，,]([男女]))?"
)
_OPENING = re.compile(ROLE)
_TITLE = re.compile(r"(?!.{1,30}?[，,][男女])[^。]{0,150}?(?:[判裁决][决定]书|一案|字第|刑[初终更再])")
_PROCEEDINGS = re.compile("起诉书|指控|提起[公控自]诉|控诉|审理|作出|本院认为|原判认定|合议庭|一案")
_BIRTH = re.compile(r"(\d{4})年(\d\d?)月(\d\d?)日出?生")
_RUN_ON = re.compile(r"(?<=..)(?:曾?因|现在|于?\d{4}|涉嫌|犯)")
_MASK = re.compile("[某×XxＸｘ*＊╳]")
_SEXES: dict[str | None, Sex] = {"男": "male", "女": "female"}


def read_parties(text: str) -> PartyList:
    """Find the party list and read its criminal defendants, in order."""
    opening = _OPENING.search(text, 0, _MAX_HEADING)
    while opening and opening[0] not in PROSECUTORS and (title := _TITLE.match(text, opening.end())):
        opening = _OPENING.search(text, title.end(), _MAX_HEADING)
    if not opening:
        return PartyList(0, 0, [])
    start = opening.start()
    marker = _PROCEEDINGS.search(text, start)
    limit = marker.start() if marker else len(text)
    end = max(text.rfind("。", start, limit), text.rfind("\n", start, limit), start - 1) + 1
    defendants: list[Party] = []
    last = None
    for entry in _ENTRY.finditer(text, start, end):
        role, name, sex = entry.groups()
        at = entry.start()
        if not sex and at > start and text[at - 1] not in "。\n、 \u3000":
            continue
        name = _RUN_ON.split(name)[0].strip()
        if last and not sex and name == last.name:
            continue
        if last:
            last.end, last = at, None
        if name and standing(role) == "accused":
            born = _BIRTH.search(text, at, min(end, at + 60))
            date = f"{born[1]}-{born[2]:0>2}-{born[3]:0>2}" if born else None
            kind: PartyKind = "organisation" if "单位" in role else "person"
            last = Party(name, bool(_MASK.search(name)), kind, _SEXES.get(sex), date, role, at, end)
            defendants.append(last)
    return PartyList(start, end, defendants[:MAX_DEFENDANTS], len(defendants) > MAX_DEFENDANTS)
