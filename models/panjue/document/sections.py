"""Where a judgment says what it decides, and where it recites what was decided before."""

import re
from collections.abc import Iterator

from panjue.records import Span

_LONGEST_SENTENCE = 600
_MAX_RECITALS = 8

# 判决如下： 特作如下判决： 判决主文
_LEAD_IN = re.compile(r"(?:(?<=判决|裁定|决定|判处|判如|宣判|处理)如下|如下(?:判决|裁定))[：:，,。]?")
_OTHER_LEAD_IN = re.compile(r"[判裁]\s{0,3}[决定]\s{0,3}(?:如\s{0,3}下|主文|结果(?![^\s：:一被]))[：:]?")
# 依照…之规定，决定对罪犯…
_AFTER_THE_LAW = re.compile(r"[之的款条项]规定\s{0,3}[，,：:]")
_REASONING = "本院认为"
# 如不服本判决 本裁定为终审裁定 审判长
_CLOSING = re.compile(
    r"如不服|不服本|如对本|如果不服|本判决为终|本裁定[为系即]|本(?:判决|裁定)自宣告|本裁定送达[后即]"
    r"|审\s{0,3}判\s{0,3}[长员]|书\s{0,3}记\s{0,3}员|附[：:录]|附?相关法[律条]|权利告知|判决依据"
)

_PASSES_SENTENCE = re.compile("判处|免[予于除]刑事处[罚分]|单处|无罪|不负刑事责任|改判")
# 作出…刑事判决，认定… 依照…之规定，判决：… 原判以盗窃罪…
_RECITES = re.compile(r"判决|裁定|认定|判处|原判|宣告")
# Earlier convictions, pleas, and what the law would allow.
_NOT_A_VERDICT = re.compile(
    r"曾[因犯于被]|因犯|前科|建议|请求|要求|恳请|应当?[依予以判认改宣对在]|上诉(?:称|提出|理由)|辩[称护解]|另案|已判|同案犯"
)
_VERDICT_OPENS = re.compile(
    r"(?:判决|裁定)书?(?:如下)?[，,：:。]|规定[，,]|判决(?=认定|以|被告|撤销)|认定(?=被告|原审)"
)
_VERDICT_ENDS = re.compile(r"宣判后|判决后|判决(?:发生|生效后(?:[，,]|交))|不服|提[出起][上抗]诉|交付")
_SENTENCE_END = re.compile(r"。|\n(?<![：:；;]\n)(?<![：:；;]\r\n)")
# 二、… 被告人某某犯… （刑期从…
_CARRIES_ON = re.compile(
    r"[\s、”）)]{0,8}(?:[（(]|[一二三四五六七八九十\d]{1,3}[、.．]|刑期[从自]|判决执行|即自"
    r"|[^。]{0,80}?(?:罪[^。]{0,12}(?:判处|免[予于除]|单处)|决定执行|无罪))"
)
# 因犯盗窃罪，于2010年被判处…
_EARLIER_CONVICTION = re.compile(
    r"[因犯](?<!涉嫌犯)(?<!罪犯)(?!涉|本案)(?:(?!因|涉嫌)[^，,。；;被]){1,80}罪(?=[^。；;因]{0,80}?(?:判|免[予于除]|徒刑))"
)


def find_disposition(text: str, after: int) -> Span | None:
    """The court's own orders. An appeal quotes the earlier ones first, so the last lead-in counts."""
    start = _last_lead_in(text, after)
    if start is None:
        return None
    closing = _CLOSING.search(text, start)
    return start, closing.start() if closing else len(text)


def _last_lead_in(text: str, after: int) -> int | None:
    at = len(text)
    while (at := text.rfind("如下", after, at)) >= 0:
        if lead_in := _LEAD_IN.match(text, at):
            if text.find(_REASONING, at) < 0:
                return lead_in.end()
            break
    reasoning = max(text.rfind(_REASONING, after), after)
    if lead_ins := list(_OTHER_LEAD_IN.finditer(text, reasoning)):
        return lead_ins[-1].end()
    closing = _CLOSING.search(text, reasoning)
    laws = list(_AFTER_THE_LAW.finditer(text, reasoning, closing.start() if closing else len(text)))
    return laws[-1].end() if laws else None


def find_recitals(text: str, start: int, end: int) -> Iterator[Span]:
    """The earlier verdicts that the account recites between `start` and the court's reasoning, in order."""
    reasoning = text.rfind(_REASONING, start, end)
    end = end if reasoning < 0 else reasoning
    found = 0
    while found < _MAX_RECITALS and (passed := _PASSES_SENTENCE.search(text, start, end)):
        at = passed.start()
        first = max(text.rfind("。", start, at) + 1, start, at - _LONGEST_SENTENCE)
        opens = first
        for opening in _VERDICT_OPENS.finditer(text, first, at):
            if text.find("撤销", opens, opening.start()) < 0:
                opens = opening.end()
        start = _end_of_sentence(text, at, end)
        if _is_verdict(text, first, opens, passed):
            while start < end and _CARRIES_ON.match(text, start, end):
                start = _end_of_sentence(text, start + 1, end)
            stop = _VERDICT_ENDS.search(text, at, start)
            found += 1
            yield opens, stop.start() if stop else start


def _is_verdict(text: str, first: int, opens: int, passed: re.Match[str]) -> bool:
    at = passed.start()
    if _NOT_A_VERDICT.search(text, max(first, opens - 12), at):
        return False
    if passed[0] in ("无罪", "不负刑事责任", "改判"):
        return opens > first
    return text.find("罪", opens, at) >= 0 and _RECITES.search(text, first, passed.end()) is not None


def _end_of_sentence(text: str, at: int, end: int) -> int:
    found = _SENTENCE_END.search(text, at, end)
    return found.end() if found else end


def find_earlier_convictions(text: str, start: int, end: int) -> list[Span]:
    """Where a defendant's paragraph names a charge for which they were once sentenced."""
    if text.find("判", start, end) < 0:
        return []
    return [found.span() for found in _EARLIER_CONVICTION.finditer(text, start, end)]
