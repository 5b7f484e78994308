"""The names of courts and prosecuting offices, cut free of the words that run into them."""

import re
from functools import lru_cache

from panjue.law.places import COUNTRY, place_name_at

# 高级人民法院生产建设兵团分院, 检察院第二分院
BRANCH = "(?:[^\\W院以于向被控审]{1,13}+(?<=分)院)?"
SUPREME_COURT = "最高人民法院"

_MAX_NAME = 40
_LEADING_WORD = re.compile(
    "院(?=.+(?:法|检察)院)|审理|不服|维持|撤销|核准|指定|指令|发回|移送|机关|案|书|号|被|的|由|对|以"
)
_BACKWARDS = re.compile(f"[一-鿿]{{0,{_MAX_NAME}}}")
_NATIONAL = (COUNTRY, "最高人民", "中国人民解放军", "解放军")
# A place that the data lack, or that is masked; but not 原审人民法院 or 上一级人民法院.
_UNKNOWN_PLACE = re.compile(
    r"[\w×*＊]{0,20}(?:[市县区旗州盟]|铁路运输|军事)(?:中级|基层)?(?:人民)?(?:法|检察)院"
)


def office_ending_at(text: str, start: int, end: int) -> str | None:
    """The office whose name ends at `end` and starts no earlier than `start`."""
    backwards = _BACKWARDS.match(text[max(start, end - _MAX_NAME) : end][::-1])
    return office_name(backwards[0][::-1]) if backwards else None


@lru_cache(maxsize=16384)
def office_name(written: str) -> str | None:
    """不服某县人民法院 gives 某县人民法院; 原审法院, which names none, gives None."""
    written = _LEADING_WORD.split(written)[-1]
    for at in range(len(written) - 3):
        if place_name_at(written, at) or written.startswith(_NATIONAL, at):
            return written[at:]
    return written if _UNKNOWN_PLACE.fullmatch(written) else None
