"""The names of courts and prosecuting offices, cut free of the words that run into them."""

import re
from functools import lru_cache

from panjue.law.places import place_name_at

# 法院, and 高级人民法院生产建设兵团分院; 检察院, and 检察院第二分院
_BRANCH = "(?:(?:(?!指控|审理|[院以于向被])[一-龥]){0,12}分院)?"
COURT_END = f"法院{_BRANCH}"
PROSECUTOR_END = f"检察院{_BRANCH}"
SUPREME_COURT = "最高人民法院"

_MAX_NAME = 40
_LAST_WORD = re.compile("(?s:.*[^一-龥])?")
_LEADING_WORDS = re.compile("(?:.*(?:审理|不服|维持|撤销|核准|指定|指令|发回|移送|机关|[案书号被的由对以]))?")
_NATIONAL = ("中华人民共和国", "最高人民", "中国人民解放军")
_UNNAMED = re.compile(
    "(?:.*[原本该两]审?|.*[一二再终]审|.*[上下同]一?级|.*有关)?(?:中级|高级|基层)?(?:人民)?(?:法|检察)院"
)


def office_ending_at(text: str, start: int, end: int) -> str | None:
    """The office whose name ends at `end` and starts no earlier than `start`."""
    before = _LAST_WORD.match(text, max(start, end - _MAX_NAME), end)
    return office_name(text[before.end() : end]) if before else None


@lru_cache(maxsize=16384)
def office_name(written: str) -> str | None:
    """不服某县人民法院 gives 某县人民法院; 原审法院, which names none, gives None."""
    leading = _LEADING_WORDS.match(written)
    name = written[leading.end() :] if leading else written
    for at in range(len(name) - 3):
        if name.startswith(_NATIONAL, at) or place_name_at(name, at):
            return name[at:]
    return None if _UNNAMED.fullmatch(name) else name
