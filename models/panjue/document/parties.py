"""The party list that opens a judgment: where it lies, and the criminal defendants in it."""

import re

from msgspec import Struct

from panjue.document import party_bounds
from panjue.document.dates import DATE, read_date
from panjue.document.mentions import named_in_passing
from panjue.document.names import (
    GAP,
    NOT_IN_NAME,
    USUAL_LENGTH,
    is_masked,
    is_plausible,
    kind_of,
    leading_name,
    without_gaps,
)
from panjue.document.roles import PROSECUTORS, ROLE, standing
from panjue.records import PartyKind, Sex

MAX_DEFENDANTS = 1000
_NEARBY = 4000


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


_LETTERS = f"[^{NOT_IN_NAME}]"
_BRACKET_IN_COMPANY = (
    f"[（(]{_LETTERS}{{1,12}}[）)]{_LETTERS}{{0,30}}?(?:公司|厂|中心)"  # 甲乙（上海）贸易有限公司
)
_ASIDE = r"[（(][^）)。]{1,80}+[）)]"  # （曾用名张四）
# 被告人张三（绰号阿三），男
_ENTRY = re.compile(
    rf"({ROLE})(?=[:：\r\n{GAP}]{{0,12}}+(?:自[报称]名?)?({_LETTERS}{{0,60}}+(?:{_BRACKET_IN_COMPANY})?)"
    rf"(?:(?:{_ASIDE})?[，,]([男女])[，,。])?)"
)
_SEX = re.compile(rf"[男女](?<![^，,。；;、：:）)别\s][男女])(?:性|(?![一-鿿])|(?=[一-鿿]{{1,4}}族|出?生))")
# 1980年2月3日出生; 生于1980年2月3日; 男，1980年2月3日，汉族
_BIRTH = re.compile(
    rf"({DATE})(?:[，,\s]{{0,2}}|{_ASIDE}|[于在][^，,。]{{2,20}}?)出?生(?![效产活意])"
    rf"|生(?:于|日期?|年月日?|时间)?[为是:：\s]{{0,3}}(?:[公农阴]历)?({DATE})|(?<=[男女族][，,])({DATE})(?=[，,。](?!因|被|曾))"
)
_BIRTH_WITHIN = 160
_ENDS_SENTENCE = "。\n\r；;."
_SEPARATORS = " \t\u3000\xa0、\u200b\u200c\u200d\u2060\ufeff"
_RELATIVE = re.compile("[之的]|[父母]亲|[妻儿]子|丈夫|女儿|亲[友属]")
_MORE_PARTICULARS = re.compile(r"[，,](?!因|曾因|于|现[在因羁押]|\d{4}年[^，,。]{0,9}因)")
_SEXES: dict[str | None, Sex] = {"男": "male", "女": "female"}


def read_parties(text: str) -> PartyList:
    """Find the party list and read its criminal defendants, in order."""
    start = party_bounds.find_start(text)
    if start is None:
        return _without_list(text, 0, 0)
    if not text.startswith(PROSECUTORS, start) and not party_bounds.is_criminal_heading(text, start):
        return PartyList(start, start, [])
    end, marker = party_bounds.find_end(text, start)
    defendants: list[Party] = []
    by_name: dict[str, Party] = {}
    current = None
    for entry in _ENTRY.finditer(text, start, marker):
        role, written, sex = entry.groups()
        at = entry.start()
        accused = standing(role)
        if accused == "other":
            if current and at < end and _ends_paragraph(text, role, at):
                current.end, current = at, None
            continue
        if at >= end and not sex:
            continue
        if sex and 1 < len(written) <= USUAL_LENGTH and written.isalnum() and "之" not in written[2:]:
            name = written
        elif (name := _read_name(text, start, entry)) == "":
            continue
        known = by_name.get(name)
        again = known is not None and _is_mentioned_again(text, known, entry)
        if current and not (again and known is current):
            current.end, current = at, None
        if again or (accused == "unstated" and not _is_called_defendant(text, name, at, end)):
            continue
        if len(defendants) == MAX_DEFENDANTS:
            break
        if at >= end:
            end = party_bounds.end_of_unstopped_list(text, entry.end(3), marker)
        if not sex and written[len(name) :][:1] in _SEXES:
            sex = written[len(name)]
        current = Party(name, is_masked(name), kind_of(name, role), _SEXES.get(sex), None, role, at, end)
        by_name[name] = current
        defendants.append(current)
    else:
        if not defendants:
            return _without_list(text, start, end)
        if current and current.role == "罪犯":
            name_end = current.start + len(current.role) + len(current.name)
            current.end = end = party_bounds.start_of_served_sentence(text, name_end, end)
        return PartyList(start, end, _with_particulars(text, defendants))
    return PartyList(start, end, _with_particulars(text, defendants), cut=True)


def unlisted_party(name: str, role: str = "", at: int = 0) -> Party:
    """A defendant who has no paragraph in the party list."""
    return Party(name, is_masked(name), kind_of(name, role), None, None, role, at, at)


def _without_list(text: str, start: int, end: int) -> PartyList:
    named = named_in_passing(text, end)
    return PartyList(start, end, [unlisted_party(name, role, end) for name, role in named])


def _ends_paragraph(text: str, role: str, at: int) -> bool:
    """A lawyer's entry does wherever it stands; 系某公司法定代表人 does not."""
    return (
        text[at - 1] in _ENDS_SENTENCE or text[at - 1] in _SEPARATORS or role.endswith(("辩护人", "代理人"))
    )


def _read_name(text: str, start: int, entry: re.Match[str]) -> str:
    """The name in an entry of unusual shape, or nothing where the role word opens no entry."""
    at, sex = entry.start(), entry[3]
    written = without_gaps(entry[2].partition(". ")[0].rstrip("."))
    name = written if kind_of(written, entry[1]) == "organisation" else leading_name(written)
    before = text[max(start, at - 12) : at].rstrip(_SEPARATORS)
    opens_sentence = not before or before[-1] in _ENDS_SENTENCE
    if not opens_sentence and (before[-1] in "系是为与和同对因（(" or _RELATIVE.search(name, 2)):
        return ""
    if sex:
        return name
    if len(name) > 2 and name[-1] in _SEXES and text.find(name, entry.end(2), at + _NEARBY) < 0:
        return name[:-1]
    if not opens_sentence and not before.endswith(("院", "律师", "所", "公司", "号", "书", "）", ")")):
        return name if is_plausible(name) and _SEX.match(entry[2], len(name)) else ""
    if is_plausible(name) and not _RELATIVE.match(name):
        return name
    return name if len(name) > 1 and text.find("人" + name, entry.end(2), at + _NEARBY) >= 0 else ""


def _is_mentioned_again(text: str, known: Party, entry: re.Match[str]) -> bool:
    """被告人张某因涉嫌… goes on about one person; 被告人张某，男… brings in another under the same mask."""
    if entry[3] or _SEX.match(text, entry.end(2) + 1):
        return False
    if not known.masked or without_gaps(entry[2]) != known.name:
        return True
    after = entry.end(2)
    return (
        known.sex is not None and text[after : after + 1] != "。" and not _MORE_PARTICULARS.match(text, after)
    )


def _is_called_defendant(text: str, name: str, at: int, end: int) -> bool:
    """A bare 上诉人 is a defendant where the proceedings say so."""
    called = text.find("被告人" + name, at + 1, end + _NEARBY)
    if called < 0:
        return text.find(name + "犯", end, end + _NEARBY) >= 0
    return not text.endswith(("诉讼", "民事"), 0, called)


def _with_particulars(text: str, defendants: list[Party]) -> list[Party]:
    for party in defendants:
        if party.kind == "organisation":
            continue
        end = min(party.end, party.start + _BIRTH_WITHIN)
        if not party.sex and (sex := _SEX.search(text, party.start, end)):
            party.sex = _SEXES[sex[0][0]]
        if born := _BIRTH.search(text, party.start, end):
            party.birth_date = read_date(born[born.lastindex or 0])
    return defendants
