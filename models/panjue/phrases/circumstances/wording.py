"""What may be published of a phrase. All is by allow-list, so that no name, address or number can pass."""

import re
from functools import cache
from pathlib import Path

from panjue.document.numerals import ARABIC, CHINESE_DIGITS, ZEROS
from panjue.law.places import place_name_at

_LONGEST = 60
_LEVELS = 4

_DIGIT = f"[{ARABIC}{ZEROS}{CHINESE_DIGITS}]"
_SMALL = f"[{ARABIC}{CHINESE_DIGITS}十两元正腊]{{1,3}}"
_YEAR = f"(?:[12１２一二]{_DIGIT}{{3}} ?年|[同当次]年)"
_SEASON = "(?:春节|中秋节?|端午节?|国庆节?|元旦|[上下]半年|[上中下]旬|年?[初底末中]|[春夏秋冬][天季]?)"
_MONTH = f"(?:(?:农历)? ?{_SMALL}(?:[、至-]{_SMALL})? ?月份?|[同当次]月)"
_DAY = f"(?: ?{_SMALL}(?:[、至-]{_SMALL})? ?[日号]|[同当次][日天晚])"
_SOME_DAY = "(?:(?:[前后]|期?间|左右)?的?[一某几][天日])"
_PART_OF_DAY = "(?:凌晨|清晨|早[晨上]?|[上中下]午|傍晚|晚[上间]?|深夜|夜[间里晚]?)"
_CLOCK = (
    f"(?: ?{_SMALL}(?:[、至-]{_SMALL})? ?(?:[时点]钟?(?: ?{_SMALL} ?分|半|多钟?)?|[:：][{ARABIC}]{{2}}分?))"
)
_MOMENT = (
    f"(?={_YEAR}|{_MONTH}|{_DAY}|{_PART_OF_DAY}|{_CLOCK})"
    f"{_YEAR}?{_MONTH}?{_SEASON}?{_DAY}?{_SOME_DAY}?{_PART_OF_DAY}?{_CLOCK}?(?:许|左右|前后|前夕)?"
)
# 2019年3月5日21时许; 同年春节前的一天; 2018年底至2019年3月期间
_TIME = re.compile(
    f"{_MOMENT}(?:(?:起|开始|[前后])?[至到—－~～-]{_MOMENT})?(?:期间|[之以]?间|[之以]?[前后](?=[，,])|以来|起|开始)?"
)
_DATED = re.compile("[年月日天晚]")
# 某市, ××县, 本区
_MASKED_DIVISION = re.compile("(?:某{1,2}|[×Xx*＊]{1,3}|本)[省市县区]")
_DIVISION_ENDINGS = tuple("省市县区州旗盟")
_VENUE = re.compile("[家屋房室厅店馆吧场园站厂库车楼]|住[处所宅]|宿舍|包厢|超市|小区|工地|医院|学校")
# 以虚构工程的方式; 以借款为名; 利用职务上的便利
_MEANS_NOUN = "方式|方法|手段|形式|名义|便利|为由|为名|为幌子|为诱饵"
MEANS_ENDING = re.compile(f"(?:{_MEANS_NOUN})(?!的)")


def time_end(text: str, at: int) -> int | None:
    """The end of the date or period that starts here."""
    time = _TIME.match(text, at, at + _LONGEST)
    return time.end() if time and len(time[0]) > 1 and _DATED.search(time[0]) else None


def place_end(text: str, at: int, end: int) -> int | None:
    """`end`, for a plain venue (某市一网吧内); or else the end of the divisions that open an address."""
    stop = at
    for _ in range(_LEVELS):
        masked = _MASKED_DIVISION.match(text, stop)
        name = masked[0] if masked else place_name_at(text, stop)
        # A bare 中山 may open a street's name or a person's, and 上海市场 is no city.
        if (
            not name
            or not name.endswith(_DIVISION_ENDINGS)
            or text.startswith(("场", "长", "至"), stop + len(name))
        ):
            break
        stop += len(name)
    if is_plain(text[stop:end], "venue") and (stop > at or _VENUE.search(text, at, end)):
        return end
    return stop if stop > at else None


def is_plain(words: str, group: str) -> bool:
    """Whether the words of that group in plain_words.txt spell these, from end to end."""
    if not 0 < len(words) <= _LONGEST:
        return False
    allowed = _plain_words(group)
    reached = [0]
    for end in range(1, len(words) + 1):
        if any(words[start:end] in allowed for start in reached):
            reached.append(end)
    return reached[-1] == len(words)


@cache
def _plain_words(group: str) -> frozenset[str]:
    rows = map(str.split, Path(__file__).with_name("plain_words.txt").read_text("utf-8").splitlines())
    return frozenset(word for row in rows if row and row[0] in (group, "both") for word in row[1:])
