"""The words that open an entry in a judgment's party list, and which of them mean a criminal defendant."""

import re
from functools import lru_cache
from typing import Literal

from panjue.document.names import GAP
from panjue.document.patterns import any_of

PROSECUTORS = ("公诉机关", "原公诉机关", "原审公诉机关", "抗诉机关")

_STAGES = ("原审", "一审", "二审", "再审", "同案")
_CIVIL_CLAIM = ("附带民事诉讼", "附带民事", "刑事附带民事诉讼", "刑事附带民事", "附带民事公益诉讼")
_SIDES = (
    *("被告人", "被告单位", "被告", "罪犯", "服刑人员", "社区矫正对象", "社区矫正人员", "社区服刑人员"),
    *("上诉人", "上诉单位", "被上诉人", "申诉人", "申诉单位", "申请人", "被申请人", "被执行人"),
    *("原告人", "原告单位", "原告", "自诉人", "被害人", "被害单位"),
)
_HELPERS = (
    *("辩护人", "指定辩护人", "指派辩护人", "委托辩护人", "翻译人", "合适成年人", "监护人"),
    *("诉讼代理人", "委托代理人", "委托诉讼代理人", "法定代理人", "诉讼代表人", "法定代表人", "负责人"),
)


def _any_of(words: tuple[str, ...]) -> str:
    return any_of(sorted(words, key=len, reverse=True))


_SIDE = f"(?:{_any_of(_SIDES)})"
_BREAK = r"[\s、]{0,3}+"
_CLAIMED_SIDE = f"(?:(?:{_any_of(_CIVIL_CLAIM)}){_BREAK})?{_SIDE}"
# Every branch starts with a literal, which lets a search skip to the characters that can open a role.
_FIRST_ROLE = "|".join(
    [
        "被告单[^位](?=[^，,。]{2,30}公司)",  # a slip for 被告单位
        _any_of(_SIDES + _HELPERS + PROSECUTORS),
        *(stage + _CLAIMED_SIDE for stage in _STAGES),
        *(claim + _BREAK + _SIDE for claim in _CIVIL_CLAIM),
    ]
)
_FURTHER_ROLE = (
    rf"[{GAP}]?[暨即兼及、]?(?:{_any_of(_STAGES)})?{_CLAIMED_SIDE}|[{GAP}]?[（(][^（()）。]{{2,40}}[）)]"
)

# 上诉人（原审被告人）, 被告人暨附带民事诉讼被告人, 指定辩护人
ROLE = rf"(?:{_FIRST_ROLE})(?>(?:(?=[暨即兼及、原附刑被{GAP}（(])(?:{_FURTHER_ROLE})){{0,3}})"

# 原审被告人, but neither 附带民事诉讼被告人 nor 原审被告人之父
_ACCUSED = re.compile(
    r"(?:(?<!诉讼)(?<!民事)(?<!附民)被告(?:人|单.)|罪犯|服刑人员|矫正(?:对象|人员))(?![^、，,）)]{0,9}[之的]|[（(]附带民事(?:诉讼)?[）)])"
)
_SAYS_NO_MORE = re.compile(
    "(?:被?上诉(?:人|单位)|申诉(?:人|单位)|(?:再审|被)?申请人|被执行人|(?:原审)?被告)(?:[（(][原一]审被告[）)])?"
)

Standing = Literal["accused", "unstated", "other"]


@lru_cache(maxsize=256)
def standing(role: str) -> Standing:
    """Whether a role is a criminal defendant's. A bare 上诉人 may be one, or may be a victim."""
    if _ACCUSED.search(re.sub(r"(?<=诉讼|民事)[\s、]+", "", role)):
        return "accused"
    return "unstated" if _SAYS_NO_MORE.fullmatch(role) else "other"
