"""Where a judgment says what it decides, and where it recites what was decided before."""

import re

from panjue.records import Span

_LONGEST_SENTENCE = 600
_MAX_RECITALS = 8

# 判决如下： 特作如下判决： 判决主文
_LEAD_IN = re.compile(r"(?:(?<=判决|裁定|决定|判处|判如|宣判|处理)如下|如下(?:判决|裁定))[：:，,。]?")
_OTHER_LEAD_IN = re.compile(
    r"[判裁]\s{0,3}[决定]\s{0,3}(?:如\s{0,3}下|主文|结果(?![^\s：:一被]))[：:]?|[以如]下(?:判决|裁定)[：:]|[，,](?=应?予以驳回。)"
)
# 依照…之规定，决定对罪犯…
_AFTER_THE_LAW = re.compile(r"[之的款条项]规定\s{0,3}[，,：:]")
_REASONING = "本院认为"
# 如不服本判决 本裁定为终审裁定 审判长
_CLOSING = re.compile(
    r"如不服|不服本|如对本|如果不服|本判决为终|本裁定[为系即]|本(?:判决|裁定)自宣告|本裁定送达[后即]"
    r"|审\s{0,3}判\s{0,3}[长员]|书\s{0,3}记\s{0,3}员|附[：:录]|特此通知|附?相关法[律条]|权利告知|判决依据"
    r"|二(?<![^。\s].)[〇○OoＯ0零][^年]{2}年[^日]{3,7}日(?!起|止)"
)
# 二〇一九年五月六日 书记员
_CLERK = re.compile(r"记\s{0,3}员")
_DATED = re.compile(r"年[^。，]{1,6}月[^。，]{1,6}日[^。，]{0,30}书\s{0,3}$")
_CLERK_WITHIN = 60

_PASSES_SENTENCE = re.compile(
    "判处|[判处][有无]期徒刑|处拘役|免[予于除]刑事处[罚分]|单处|决定执行|改[判处]|无罪|不负刑事责任|驳回[^。，]{0,30}[起自控]诉"
)
_NEEDS_NO_CHARGE = ("无罪", "不负", "改", "驳回")
# 作出…刑事判决，认定… 依照…之规定，判决：… 原判以盗窃罪…
_RECITES = re.compile(r"判决|裁定|认定|判处|原判|宣告")
# Other convictions, pleas, and what the law would allow.
_NOT_A_VERDICT = re.compile(
    r"曾[因犯于被]|论罪|前科|累犯|建议|请求|要求|恳请|请依法|应当?[依予以判认改宣对在按]|上诉(?:称|提出|理由)|辩[称护解]"
    r"|另案|已判|同案[犯人]|已被|自诉人被"
)
_VERDICT_OPENS = re.compile(
    r"(?:判决|裁定)书?(?:如下)?[，,：:。]|规定[，,]|判决(?=认定|以|被告|撤销|宣告)|认定(?=被告|原审)"
)
# 原审判决认定上诉人某某犯盗窃罪的事实清楚
_APPROVED_FINDING = re.compile(
    r"(?:原审?|一审)(?:判决?|裁判|法院)?认定([^。，,；;]{1,60}犯[^。，,；;]{1,60}?罪)(?=[的，,事])"
)
# 本院认为，上诉人某某…，其行为已构成盗窃罪
_OWN_FINDING = re.compile(r"[^。]{1,400}?((?<!不)构成[^。，,；;]{1,60}罪)")
_FOUND_SOUND = re.compile("定罪准确|量刑(?:适当|恰当)")
_VERDICT_ENDS = re.compile(r"宣判后|判决后|判决(?:发生|生效后(?:[，,]|交))|不服|提[出起][上抗]诉|交付")
_OWN_FINDINGS = re.compile("经(?:本院|再审|二审|复核|审理){1,2}(?:查明|确认)")
_SENTENCE_END = re.compile(r"。|\n(?<![：:；;]\n)(?<![：:；;]\r\n)")
# 二、… 被告人某某犯… （刑期从…
_CARRIES_ON = re.compile(
    r"[\s、”）)]{0,8}(?:[（(]|[一二三四五六七八九十\d]{1,3}[、.．]|刑期[从自]|判决执行|即自|撤销|改判|维持"
    r"|[^。]{0,80}?(?:罪[^。]{0,12}(?:判处|免[予于除]|单处)|决定执行|无罪))"
)
# 因犯盗窃罪，于2010年被判处…
_EARLIER_CONVICTION = re.compile(
    r"[因犯以](?<![^院]以)(?<!涉嫌犯)(?<!罪犯)(?!涉|本案)(?:(?!因|涉嫌)[^，,。；;被]){1,80}罪(?=[^。；;因]{0,80}?(?:判|免[予于除]|徒刑))"
)


def find_disposition(text: str, after: int) -> Span | None:
    """The court's own orders. An appeal quotes the earlier ones first, so the last lead-in counts."""
    start = _last_lead_in(text, after)
    if start is None:
        return None
    closing = _CLOSING.search(text, start)
    return start, closing.start() if closing else len(text)


def end_of_earlier_judgment(text: str, start: int, end: int) -> int | None:
    """Where a judgment is signed before `end`, which shows that what follows belongs to another."""
    at = text.find("记", start, end)
    while at >= 0:
        if _CLERK.match(text, at) and _DATED.search(text, max(at - _CLERK_WITHIN, 0), at):
            return at + 1
        at = text.find("记", at + 1, end)
    return None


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


def find_recitals(text: str, start: int, end: int, *, serving: bool) -> list[Span]:
    """The earlier verdicts that the account recites between `start` and the court's reasoning, in order.

    Of a prisoner who is `serving`, 因犯…罪被判处 is the verdict; of anyone else, it is another conviction.
    """
    reasoning = text.rfind(_REASONING, start, end)
    limit = end if reasoning < 0 else reasoning
    recitals: list[Span] = []
    while len(recitals) < _MAX_RECITALS and (passed := _PASSES_SENTENCE.search(text, start, limit)):
        at = passed.start()
        first = max(text.rfind("。", start, at) + 1, start, at - _LONGEST_SENTENCE)
        opens = first
        for opening in _VERDICT_OPENS.finditer(text, first, at):
            if text.find("撤销", opens, opening.start()) < 0:
                opens = opening.end()
        start = _end_of_sentence(text, at, limit)
        if _NOT_A_VERDICT.search(text, max(first, opens - 12), at):
            continue
        if not (serving and not recitals) and text.find("因犯", opens, at) >= 0:
            continue
        if opens > first:
            is_verdict = passed[0].startswith(_NEEDS_NO_CHARGE) or text.find("罪", opens, start) >= 0
        else:
            is_verdict = (
                text.find("罪", first, at) >= 0 and _RECITES.search(text, first, passed.end()) is not None
            )
        if is_verdict:
            while start < limit and _CARRIES_ON.match(text, start, limit):
                start = _end_of_sentence(text, start + 1, limit)
            stop = _VERDICT_ENDS.search(text, at, start)
            recitals.append((opens, stop.start() if stop else start))
            # The history of the case ends where the court's own findings, with other cases in them, begin.
            if findings := _OWN_FINDINGS.search(text, start, limit):
                limit = findings.start()
    if not recitals and reasoning >= 0 and approves_conviction(text, end):
        approved = _APPROVED_FINDING.search(text, reasoning, end) or _OWN_FINDING.match(text, reasoning, end)
        return [approved.span(1)] if approved else []
    return recitals


def approves_conviction(text: str, end: int) -> bool:
    """Whether the reasoning before `end` speaks of a conviction and a sentence as sound."""
    return _FOUND_SOUND.search(text, max(text.rfind(_REASONING, 0, end), 0), end) is not None


def _end_of_sentence(text: str, at: int, end: int) -> int:
    found = _SENTENCE_END.search(text, at, end)
    return found.end() if found else end


def find_earlier_convictions(text: str, start: int, end: int) -> list[Span]:
    """Where a defendant's paragraph names a charge for which they were once sentenced."""
    if text.find("判", start, end) < 0:
        return []
    return [found.span() for found in _EARLIER_CONVICTION.finditer(text, start, end)]
