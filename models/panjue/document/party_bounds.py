"""Where a judgment's party list starts and ends."""

import re

from panjue.document.roles import PROSECUTORS, ROLE

MAX_HEADING = 3000
_LONG_SENTENCE = 400

_ROLE = re.compile(ROLE)
# After the role word of a title: 被告人|张三盗窃一审刑事判决书
_REST_OF_TITLE = re.compile(
    r"(?!.{2,4}。|.{1,30}?[，,][男女])[^。]{0,150}?(?:[判裁决通][决定知]\s{0,2}书|[)）〕\]][^，。\n]{1,24}号\s)"
)
_OTHER_BRANCH = re.compile("(?:(?<!附带)民事|行政|执行|赔偿)(?:判决|裁定|调解|决定)书")
# Up to the last case number or kind of document that comes before any full stop.
_HEADING = re.compile(r"[^，。]{0,300}(?:[书号](?=\s))|[^，。]{0,300}?书(?:[^，。]{0,40}?号)?")
_CRIMINAL = re.compile("刑|检察院|公诉")

# The usual first words of the proceedings; rarer ones; and words that a defendant's past may hold too.
_SURE = ("诉书", "指控", "控诉")
_STRONG = ("提起", "如下", "查明", "议庭")
_LIKELY = ("审理", "作出", "案(?<=一案)", "认为", "认定", "事判决", "事裁定", "建议", "提请")
_MARKER = re.compile(f"(?:{'|'.join(_SURE + _STRONG + _LIKELY)})(?<!因被指控)")

# 2018年8月20日，某某市人民法院…; 本院…; 执行机关…
_AUTHORITY = re.compile(
    r"\W{0,9}(?:[^，,。\n]{4,12}日[，,]?)?(?:[^，,。\n因被经由]{0,30}?院|执行机关|公诉机关)"
)
_PAST = re.compile(
    r"[^。\n]{0,400}?(?:拘留|逮捕|取保|监视居住|抓获|羁押|释放|曾因|被(?![告害])[^，,。\n]{0,40}判)"
)
_NEXT_DEFENDANT = re.compile(r"[。\n]\W{0,9}(?:原审|上诉人.原审)?被告人[^。\n]{2,40}?[，,][男女][，,。]")
_CLAUSE_ENDS = " \u3000、，,；;."


def find_start(text: str) -> int | None:
    """The offset of the first role word that is no part of a title."""
    role = _ROLE.search(text, 0, MAX_HEADING)
    while role and role[0] not in PROSECUTORS and (title := _REST_OF_TITLE.match(text, role.end())):
        role = _ROLE.search(text, title.end(), MAX_HEADING)
    return role.start() if role else None


def start_of_body(text: str) -> int:
    """Where the heading ends in a document without a party list: before the first sentence."""
    heading = _HEADING.match(text, 0, MAX_HEADING)
    return heading.end() if heading else 0


def is_criminal_heading(text: str, start: int) -> bool:
    """Civil judgments sometimes say 被告人 too; their heading, where there is one, gives them away."""
    return bool(_CRIMINAL.search(text, 0, start)) or not _OTHER_BRANCH.search("".join(text[:start].split()))


def find_end(text: str, start: int) -> tuple[int, int]:
    """The start of the first sentence about the proceedings, and the offset of the word that shows it."""
    position = start
    while marker := _MARKER.search(text, position):
        at = marker.start()
        opening = text.rfind("。", position, at) + 1 or position
        opening = text.rfind("\n", opening, at) + 1 or opening
        if marker[0] in _SURE or not _list_goes_on(text, start, opening, marker[0]):
            return opening, at
        stop = text.find("。", at, at + _LONG_SENTENCE)
        line = text.find("\n", at, stop if stop > 0 else at + _LONG_SENTENCE)
        position = max(line if line > 0 else stop, at) + 1
    return len(text), len(text)


def _list_goes_on(text: str, start: int, opening: int, word: str) -> bool:
    """Whether the sentence at `opening` tells a defendant's past, or more defendants are listed after it."""
    if word not in _STRONG and not _AUTHORITY.match(text, opening) and _PAST.match(text, opening):
        return True  # 因涉嫌盗窃一案被刑事拘留
    if text.startswith("罪犯", start):
        return False
    sentence = text[opening : opening + _LONG_SENTENCE].partition("。")[0]
    if "指控" in sentence or "诉书" in sentence:
        return False
    following = _NEXT_DEFENDANT.search(text, opening, opening + _LONG_SENTENCE)
    if following and not any(text.find(sure, opening, following.start()) >= 0 for sure in _SURE):
        return True
    # A trial at first instance has no verdict to recite, but for an earlier conviction.
    return word not in _STRONG and text.startswith("公诉机关", start) and "判处" in sentence


def end_of_unstopped_list(text: str, entry_end: int, marker: int) -> int:
    """The end of a list whose last entry shares a sentence with the proceedings."""
    office = text.rfind("院", entry_end, marker)
    before = office if office > 0 else marker
    return max(entry_end, *(text.rfind(mark, entry_end, before) + 1 for mark in _CLAUSE_ENDS))


def start_of_served_sentence(text: str, entry_end: int, end: int) -> int:
    """A prisoner's own paragraph may be the only place that recites the sentence being served."""
    passed = text.rfind("判处", entry_end, end)
    if passed < 0:
        return end
    if not text[end : end + 12].lstrip().startswith(("执行机关", "刑罚执行机关")):
        following = text[end : end + _LONG_SENTENCE]
        if any(word in following for word in ("判处", "刑事判决", "刑事裁定")):
            return end
    opening = max(text.rfind("。", entry_end, passed) + 1, text.rfind("\n", entry_end, passed) + 1, entry_end)
    return end if "曾" in text[opening:passed] or "释放" in text[passed:end] else opening
