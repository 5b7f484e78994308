"""Where a judgment tells of the offence in the court's own voice, or in an account that the court adopts."""

import re
from collections.abc import Iterator

from panjue.document.sections import find_sections
from panjue.records import Span

_LONGEST_ACCOUNT = 20_000

_FINDS = "(?:审理|庭审|审查|复核|再审|二审|本院)(?:查明|确认(?=[：:])|认定(?=[：:]))"
# 经审理查明， 经复核确认： 原审经审理查明
_FINDINGS = re.compile(
    f"{_FINDS}(?![^。，,：:]{{0,6}}的?(?:犯罪)?事实[，,。及和、与同])|查明的?事实[^。]{{0,4}}如下"
)
_BY_LOWER_COURT = re.compile("(?:原审|原判|一审|人民法院)[^。，,；;：:本二]{0,8}$")
# 经审理查明，公诉机关指控…的事实清楚
_REFERS = re.compile(
    r"[\s，,：:]{0,4}(?:原[判审]|一审|[^。，,]{0,20}(?:指控|事实[^。，,]{0,30}(?:一致|相同)))"
)
# 原判认定： 原审法院经审理查明，
_LOWER_FINDINGS = re.compile(
    r"(?:原审|原判|一审|人民法院)[^。，,；;：:本二]{0,8}(?:认定|查明)(?=[：:，,\s\d])"
)
# 某某人民检察院指控：
_ALLEGATION = re.compile(r"(?:检察院|分院|公诉机关|起诉书)(?:起诉)?指控称?(?=[：:，,\s\d])")

# 查明的事实与指控一致; 公诉机关指控的事实清楚; 上述事实，…足以认定; 原判认定事实清楚
_ADOPTS = re.compile(
    r"查明[^。]{0,40}(?<![不本])(?:一致|相同)|(?:指控|原判|原审)[^。]{0,60}(?:事实清楚|事实[^。，,]{0,8}(?<![不能])成立)"
    r"|[上以][述上](?:犯罪)?事实[^。]{0,400}足以认定"
)
# 指控的第二起事实证据不足; 指控的数额有误，予以纠正
_DEPARTS = re.compile(
    r"(?:指控|原判|原审|起诉书)[^。]{0,80}(?:不能?成立|不予(?:认定|支持|确认)|证据不足|不清|有误|错误|不当|不实|不符|[纠更]正)"
    r"|不能认定|难以认定|不予认定|除[^。]{1,60}外[^。]{0,30}(?:一致|相同)"
)
# The evidence, another side's view, or what was found besides the offence.
_ACCOUNT_ENDS = re.compile(
    r"[上以前][述上](?:犯罪|案件|指控的?|查明的)?(?:事实|证据|指控)|(?:下列|如下|以下)证据|证据(?:如下|有)|证[实言]|供[述称]"
    r"|(?:另|又|还|再|同时)(?:经审理)?查明?[，,：:]|另查|(?<![未已])查明|(?:院|机关|辩护人|判)认为|认定上述|据此|为证明|辩[称解]|辩护|异议|上诉(?:称|提出|理由)|诉称"
    r"|公诉机关|(?:原审|原判)(?:法院)?[依根]|提请|诉请|请求判|本院"
)
_SENTENCE = re.compile(r"[^。；;\r\n]+")
# A sentence that holds one of these is about that alone, from its opening date on.
_AMENDS = re.compile("退[还赃缴赔回出交]|交[待代]了|[抛埋藏运]尸|尸块")
# What came before the offence or after it.
_NOT_THE_OFFENCE = re.compile(
    "抓获|抓捕|查获|投案|[到归]案|案发后|事[发故]发?生?后|自首|传唤|拘留|逮捕|羁押|取保|立案|报[警案]|民警|公安|交警|侦查|纪[委检]|调查"
    "|鉴定|检[验测]|认定|评估|抢救|救治|治疗|住院|死亡|赔偿|谅解|调解|和解|追[回缴]|扣押|发还|归还"
    "|判[处决]|释放|处罚|前科|出生|生于|成立|注册|任命|结婚|离婚|相识|认识|逃[至往到离]|潜逃"
    "|检举|揭发|自杀|[被受]聘|当选|调[任入]|入职|转正|入党"
)


def find_account(text: str, *, may_adopt: bool) -> Span | None:
    """The court's own findings; or else, if it `may_adopt` one, an account that it accepts without change."""
    disposition = find_sections(text, 0).disposition
    end = disposition[0] if disposition else len(text)
    reasoning = text.rfind("本院认为", 0, end)
    limit = end if reasoning < 0 else reasoning
    for lead_in in _FINDINGS.finditer(text, 0, limit):
        is_own = not _BY_LOWER_COURT.search(text, max(lead_in.start() - 12, 0), lead_in.start() + 2)
        if is_own and not _REFERS.match(text, lead_in.end()):
            return _account(text, lead_in.end(), limit)
    told = _LOWER_FINDINGS.search(text, 0, limit) or _ALLEGATION.search(text, 0, limit)
    if not (told and may_adopt):
        return None
    account = _account(text, told.end(), limit)
    is_adopted = _ADOPTS.search(text, account[1], end) and not _DEPARTS.search(text, account[1], end)
    return account if is_adopted else None


def _account(text: str, start: int, limit: int) -> Span:
    limit = min(limit, start + _LONGEST_ACCOUNT)
    if ending := _ACCOUNT_ENDS.search(text, start, limit):
        # The sentence that holds the cue is no longer the account, if another went before it.
        return start, max(text.rfind("。", start, ending.start()) + 1, start)
    return start, limit


def offence_sentences(text: str, account: Span) -> Iterator[Span]:
    """Each sentence of the account, up to a clause that turns to an arrest, a payment or the like."""
    for sentence in _SENTENCE.finditer(text, *account):
        start, end = sentence.span()
        if other := _NOT_THE_OFFENCE.search(text, start, end):
            end = max(text.rfind(comma, start, other.start()) for comma in "，,")
        if end > start and not _AMENDS.search(sentence[0]):
            yield start, end
