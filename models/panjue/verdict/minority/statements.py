"""Sentences that call somebody a minor: who is meant, about which offence, and whether the court agrees."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from panjue.document.names import GAP

_MAX_STATEMENTS = 2000
_REACH = 200


class Statement(NamedTuple):
    """`names` is empty where the sentence says only 被告人 or 其; `everyone` where it says 二被告人均."""

    at: int
    names: frozenset[str]
    everyone: bool
    about: Literal["offence", "some_offences", "earlier_conviction"]
    settled: bool


_LIMIT = "(?:十[四六八]|1[468]|１[４６８])"
_CHILD_AGE = "(?:十[二三四五六七]|1[2-7]|１[２-７])"
_UNDER_AGE = f"(?:[未不]满|[未不]年满|未达到?|不[足到]){_LIMIT}周?岁"  # 未满十八周岁
_AGED = f"(?:年仅|时年|现年|年龄[为是]?|[刚仅]满?|只有|(?<=[时（(])){_CHILD_AGE}周?岁"  # 作案时年仅17岁
MINOR = re.compile(f"未成年|{_UNDER_AGE}|{_AGED}")
# 不满十四周岁的幼女 and 未成年被害人 describe somebody else; 系不满十八周岁的未成年人 does not.
_ABOUT_OTHERS = re.compile("人?的?(?:幼|少女|儿童|男童|女|被害|受害|子女|孩|学生|他人|[一-鿿]某)")
_IN_STATUTE = ("教唆", "或者向", "对其中", "过失犯罪和")
# Each with the number of characters that may come before it in a phrase.
_ANCHORS = (("未成年", 0), ("岁", 7))

_ROLE = "(?:原审)?(?:被告人|上诉人|申诉人|罪犯)"
_AT_THE_OFFENCE = (
    "(?:犯罪|作案|案发|行为|犯[^，,。；]{1,16}罪|(?:实施|参与)[^，,。；]{1,16}?)的?(?:时候?|期间|当时|之时)"
)
_LINKS = (
    "鉴于|考虑到?|念|因为?|由于|但是?|且|并|又|另|其中|经查|均|都|皆|系|属于?|是|为|尚|还|仍|确实?|在|于|其|本案|年龄|当时"
    f"|一[名个]|[已年]满(?:十[二四六]|1[246])周?岁[但而]?|{_UNDER_AGE}的?|[二两三四五六]人|第.{{1,6}}[起次笔节]|部分"
    rf"|依法|认定|应当?|可以?|原判|[^，,。；]{{2,4}}(?:认为|查明)|[（(：:、\s{GAP}]"
)
# What may stand between a person and the words for a minor: 张某|在实施抢劫时已满十六周岁|未满十八周岁
_SAID_OF = re.compile(f"(?:{_AT_THE_OFFENCE}|{_LINKS}|曾|犯?前[罪科次]|该次|此次){{0,14}}+")
_OFFENCE_TIME = re.compile(_AT_THE_OFFENCE)
_SOMEBODY_ELSE = "[被受]害人|证人|同案[犯人]|原告人|其[子女弟妹]|[一-鿿][某×Xx*＊]{1,2}[甲乙丙丁\\d]?"
_PERSON = re.compile(
    f"(?P<all>[二两三四五六七八九十各]名?{_ROLE})|(?P<role>{_ROLE}[）)]?|该犯)|{_SOMEBODY_ELSE}"
)
_ANOTHER_ROLE = ("害人", "证人", "原告人", "同案犯", "同案人")
_CLAUSE = re.compile("[，,；;]")

_EARLIER = re.compile(
    "前罪|(?<![无有])前科|前次|曾(?![某×经用])[在于因犯]|不(?:构成|属于?|系|是|认定为?)累犯"
)
_PARTLY = re.compile("部分|第.{1,6}[起次笔节]")
_CLAIM = re.compile("辩护|辩称|辩解|上诉[称理提]|申诉[称理]|自称|所提|提出")
_COURT_SPEAKS = re.compile("本院认为|查明|经查|原[判审](?:法院)?认[为定]|公诉机关|指控")
_RULING = re.compile(
    "(?P<no>不予?(?:采[纳信]|支持|认定)|不能?成立|不能认定|不符|不属实|[无没]有?(?:事实|证据)|证据不足"
    f"|已[经年]?满(?:十八|18)|已经?成年)|采[纳信]|予以(?:支持|确认|认定)|成立|属实|相符"
)
_DENIED = re.compile("(?:[无没]有?证据|不能|无法|不足以)(?:证[明实]|认定)[^，,]{0,20}$")


def minor_phrases(text: str) -> list[re.Match[str]]:
    """Each wording for a minor, found from its rarest characters because most documents have none."""
    phrases = []
    for anchor, lead in _ANCHORS:
        at = text.find(anchor)
        while at >= 0 and len(phrases) < _MAX_STATEMENTS:
            phrase = MINOR.search(text, max(at - lead, 0), at + len(anchor))
            if (
                phrase
                and not _ABOUT_OTHERS.match(text, phrase.end())
                and not text.endswith(_IN_STATUTE, 0, phrase.start())
            ):
                phrases.append(phrase)
            at = text.find(anchor, at + 1)
    return phrases


def stands_alone(before: str) -> bool:
    """Whether the clause that `before` ends with has no subject of its own: …，系|未成年人"""
    return _SAID_OF.fullmatch(_CLAUSE.split(before)[-1]) is not None


def read_statement(text: str, phrase: re.Match[str], names: Iterable[str]) -> Statement | None:
    """What a phrase says of the defendants called `names`; None where it is about others, or is rejected."""
    at = phrase.start()
    context = text[max(at - _REACH, 0) : at]
    sentence = context.rpartition("。")[2]
    *_, clause = _CLAUSE.split(sentence)
    rest = _CLAUSE.split(text[at : at + _REACH].partition("。")[0])
    subject = _subject(context, len(context) - len(sentence), len(context) - len(clause), names)
    if not subject or _DENIED.search(clause):
        return None
    settled = _court_agrees(text, at, context, sentence)
    if settled is False:
        return None
    earlier = _EARLIER.search(clause + "，".join(rest[:2])) or _EARLIER.search(sentence[-len(clause) - 12 :])
    about = "earlier_conviction" if earlier else "some_offences" if _PARTLY.search(clause) else "offence"
    return Statement(at, *subject, about, bool(settled))  # type: ignore[arg-type]


def _subject(
    context: str, sentence: int, clause: int, names: Iterable[str]
) -> tuple[frozenset[str], bool] | None:
    """The defendants of whom the words after `context` are said, and whether that is all of them."""
    people = _people(context, names)
    if people and people[-1].end > clause:
        if not _SAID_OF.fullmatch(context, people[-1].end):
            return None
    elif not _SAID_OF.fullmatch(context, clause):
        return None
    elif _OFFENCE_TIME.search(context, clause) and "（" not in context[sentence:].rpartition("）")[2]:
        # 其犯罪时 can only be an offender, whichever victim came between.
        people = [person for person in people if person.kind != "victim"]
        if not people:
            return frozenset(), False
    elif not people or people[-1].end < sentence:
        return None
    last = people.pop()
    if last.kind != "defendant":
        return (
            (frozenset(), last.kind == "all" or "均" in context[clause:])
            if last.kind in ("all", "role")
            else None
        )
    meant = {last.name}
    while people and context[people[-1].end : last.start] in ("", "、", "和", "与", "及"):
        last = people.pop()
        if last.kind == "defendant":
            meant.add(last.name)
    return frozenset(meant), False


class _Person(NamedTuple):
    start: int
    end: int
    kind: Literal["defendant", "role", "all", "victim", "other"]
    name: str


def _people(context: str, names: Iterable[str]) -> list[_Person]:
    """Everyone mentioned, in order. The longest reading wins, so 张某某 is not the defendant 张某."""
    found = [
        _Person(*word.span(), word.lastgroup or ("victim" if "害" in word[0] else "other"), word[0])  # type: ignore[arg-type]
        for word in _PERSON.finditer(context)
    ]
    for name in names:
        at = context.find(name)
        while at >= 0:
            if not context.endswith(_ANOTHER_ROLE, 0, at):
                found.append(_Person(at, at + len(name), "defendant", name))
            at = context.find(name, at + 1)
    people: list[_Person] = []
    for person in sorted(found, key=lambda person: (person.start, -person.end, person.kind != "defendant")):
        if people and people[-1].kind == "victim" and people[-1].end == person.start:
            people[-1] = people[-1]._replace(end=person.end)
        elif not people or person.start >= people[-1].end:
            people.append(person)
    return people


def _court_agrees(text: str, at: int, context: str, sentence: str) -> bool | None:
    """True for the court's own words or a claim that it accepts; None for a claim with no ruling in sight."""
    following = text[at : at + 2 * _REACH]
    spoken = _COURT_SPEAKS.split(context)[-1]
    numbered = re.match(r"\W{0,3}[（(]?[一二三四五六七八九\d][、.）)]", sentence)
    claimed = _CLAIM.search(spoken if numbered else spoken[-len(sentence) :]) if sentence else None
    if not claimed and not re.match(
        "[^。，]{0,40}(?:，[^。，]{0,30})?的(?:辩护|辩解|上诉|意见|理由)", following
    ):
        if numbered and _CLAIM.search(_COURT_SPEAKS.split(text[max(at - 5 * _REACH, 0) : at])[-1]):
            return None
        return True
    ruling = _RULING.search("。".join(following.split("。")[:3]))
    return None if not ruling else not ruling["no"]
