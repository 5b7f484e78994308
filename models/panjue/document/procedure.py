"""Which stage of a case a document belongs to."""

import re

from panjue.document.parties import PartyList
from panjue.records import Procedure, Span

_OPENING = 500
_APPEAL_NOTICE = 8

# The type in a case number: (2019)豫15刑终9902号, (2014)刑监字第12号
_BY_CASE_TYPE: dict[str, Procedure] = {
    **dict.fromkeys("再监申提", "retrial"),
    **dict.fromkeys("更执", "sentence_change"),
    **dict.fromkeys("核复", "death_review"),
    **dict.fromkeys("辖他没医", "other"),
    **dict.fromkeys("初重", "first_instance"),
    "终": "second_instance",
}
_SERVING = ("罪犯", "服刑人员", "社区")
_REVIEWED = re.compile("报请本院[核复]|复核终结|进行了?复核|经复核确认")
_RETRIAL = re.compile("再审|提审|审判监督|提出申诉")
_JURISDICTION = re.compile("指定管辖|指定[^。]{0,30}(?:审判|管辖|审理)")


def read_procedure(text: str, parties: PartyList, case_number: str | None) -> Procedure:
    role = parties.defendants[0].role if parties.defendants else ""
    if role.startswith(_SERVING):
        return "sentence_change"
    if case_number and (stated := _by_case_number(case_number)):
        return stated
    if text.startswith(("公诉机关", "自诉人"), parties.start) and role.startswith("被告"):
        return "first_instance"
    if role.startswith("被告") and _REVIEWED.search(text, parties.end):
        return "death_review"
    opening = parties.start, parties.end + _OPENING
    if "申诉" in role or _RETRIAL.search(text, *opening):
        return "retrial"
    if role.startswith(("上诉", "原审", "被上诉")):
        return "second_instance"
    return "other" if _JURISDICTION.search(text, *opening) else "first_instance"


def _by_case_number(case_number: str) -> Procedure | None:
    # A place's short name comes before 刑, and may be any character: 重, 申, 复.
    kind = case_number[case_number.find("刑") :]
    if "再" in case_number:
        return "retrial"
    if "更" in kind:
        return "sentence_change"
    return next(filter(None, map(_BY_CASE_TYPE.get, kind)), None)


def is_final(text: str, procedure: Procedure, disposition: Span | None) -> bool | None:
    """True where no appeal lies. A retrial under the rules of first instance says that one does."""
    if procedure in ("first_instance", "other") or disposition is None:
        return None
    return None if text.find("不服", disposition[1], disposition[1] + _APPEAL_NOTICE) >= 0 else True
