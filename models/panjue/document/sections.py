"""Where a judgment says what it decides."""

import re

from msgspec import Struct

from panjue.records import Span

# 判决如下： 特作如下判决： 判决主文
_LEAD_IN = re.compile(r"(?:(?<=判决|裁定|决定|判处|判如|宣判)如下|如下(?:判决|裁定))[：:，,。]?")
_OTHER_LEAD_IN = re.compile(
    r"[判裁]\s{0,3}[决定]\s{0,3}(?:如\s{0,3}下|主文|结果(?![^\s：:一被]))[：:]?|[以如]下(?:判决|裁定)[：:]"
    r"|处理如下[：:，,。]?|[，,](?=应?予以驳回。)"
)
# 依照…之规定，决定对罪犯…
_AFTER_THE_LAW = re.compile(r"[之的款条项]规定\s{0,3}[，,：:]")
_VERDICT = re.compile(r"被告(?:人|单位)[^。，,因\n]{2,40}犯[^。，,]{1,60}罪[，,]?(?:判处|单处|免)")
_PLEADS = re.compile("指控|起诉|建议|请求|辩|涉嫌|曾|因犯|应当|本院认为")
_LONGEST_PARAGRAPH = 2000
REASONING = "本院认为"
# 如不服本判决 本裁定为终审裁定 审判长
_CLOSING = re.compile(
    r"如不服|不服本|如对本|如果不服|本判决为终|本裁定[为系即]|本(?:判决|裁定)自宣告|本裁定送达[后即]"
    r"|审\s{0,3}判\s{0,3}[长员]|书\s{0,3}记\s{0,3}员|附[：:录]|特此通知|附?相关法[律条]|权利告知|(?:判决|法律)依据"
    r"|二(?<![^。\s].)[〇○OoＯ0零][^年]{2}年[^日]{3,7}日(?!起|止)"
)
# 二〇一九年五月六日 书记员
_CLERK = re.compile(r"记\s{0,3}员")
_DATED = re.compile(r"年[^。，]{1,6}月[^。，]{1,6}日[^。，]{0,30}书\s{0,3}$")
_CLERK_WITHIN = 60


class Sections(Struct, gc=False):
    """`end` is short of the text's end where another judgment follows this one."""

    disposition: Span | None
    end: int


def find_sections(text: str, after: int) -> Sections:
    """Find the court's own orders. An appeal quotes the earlier ones first, so the last lead-in counts."""
    start = _last_lead_in(text, after)
    if start is not None and (signed := _first_signature(text, after, start)):
        text = text[:signed]
        start = _last_lead_in(text, after)
    if start is None:
        return Sections(None, len(text))
    closing = _CLOSING.search(text, start)
    return Sections((start, closing.start() if closing else len(text)), len(text))


def _first_signature(text: str, start: int, end: int) -> int | None:
    for clerk in _CLERK.finditer(text, start, end):
        if _DATED.search(text, max(clerk.start() - _CLERK_WITHIN, 0), clerk.start()):
            return clerk.end()
    return None


def _last_lead_in(text: str, after: int) -> int | None:
    at = len(text)
    while (at := text.rfind("如下", after, at)) >= 0:
        if lead_in := _LEAD_IN.match(text, at):
            if text.find(REASONING, at) < 0:
                return lead_in.end()
            break
    reasoning = max(text.rfind(REASONING, after), after)
    if lead_ins := list(_OTHER_LEAD_IN.finditer(text, reasoning)):
        return lead_ins[-1].end()
    closing = _CLOSING.search(text, reasoning)
    laws = list(_AFTER_THE_LAW.finditer(text, reasoning, closing.start() if closing else len(text)))
    if laws:
        return laws[-1].end()
    return after if is_excerpt(text, after) else None


def last_paragraph(text: str, after: int) -> Span | None:
    """The likeliest place of a disposition that nothing announces, unless it only pleads or recalls."""
    closing = _CLOSING.search(text, max(text.rfind(REASONING), after))
    end = len(text[: closing.start() if closing else None].rstrip())
    start = max(text.rfind("\n", 0, end), text.rfind("：", 0, end), end - _LONGEST_PARAGRAPH, -1) + 1
    return None if _PLEADS.search(text, start, end) else (start, end)


def is_excerpt(text: str, start: int) -> bool:
    """Whether the text opens with a verdict, where a whole judgment has its party list."""
    return _VERDICT.match(text, start) is not None
