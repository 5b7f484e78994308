"""Case numbers and the names of courts, wherever a judgment writes them."""

import re
from functools import lru_cache

from msgspec import Struct

from panjue.law.places import place_name_at

# (2011)嘉平刑初字第11号, （2019）浙0482刑初9901号之一
CASE_NUMBER = re.compile(
    r"[（(〔\[【﹝]\s{0,2}([12１２][\d]{3})\s{0,2}[）)〕\]】﹞]年?度?"
    r"((?:[^\n，,。；;、：:号《（(]|[（(][^\n（()）\d]{1,3}[）)]){2,32}?\d\s{0,2}号(?:之[一二三四五六七八九十]{1,2})?)"
)
_PLAIN = str.maketrans("０１２３４５６７８９（）－", "0123456789()-", " \t\r\u3000\xa0")
_LONGEST_OFFICE = 40
_NAME_AT_END = re.compile("[一-鿿]*+")
_NATIONAL = ("中华人民共和国", "最高人民", "中国人民解放军", "解放军")
# What comes before an office's name in a sentence.
_LEAD_UP = re.compile(".*(?:撤销|维持|核准|审理|不服|文书内容|[判裁决][决定]书|机关|[判裁][决定][和及]|^[经由被向])")


class Citation(Struct, gc=False):
    court: str | None
    case_number: str
    start: int
    end: int


def plain_case_number(found: re.Match[str]) -> str:
    """With ASCII brackets and digits, and no spaces."""
    number = f"({found[1]}){found[2]}"
    return number.translate(_PLAIN) if _UNTIDY.search(number) else number


_UNTIDY = re.compile("[０-９（）－\\s]")


def office_ending_at(text: str, start: int, end: int) -> str | None:
    """The court or prosecuting office whose name ends at `end`, without the words that lead up to it."""
    backwards = text[max(start, end - _LONGEST_OFFICE) : end][::-1]
    name = _NAME_AT_END.match(backwards)
    return office_name(name[0][::-1]) if name else None


@lru_cache(maxsize=16384)
def office_name(words: str) -> str | None:
    if lead_up := _LEAD_UP.match(words):
        words = words[lead_up.end() :]
    for at in range(len(words) - 3):
        if words.startswith(_NATIONAL, at) or place_name_at(words, at):
            # A place that the data lack may start a little before the one that they have.
            return words if at <= 2 else words[at:]
    return words if 6 < len(words) < 16 else None


def cited_decisions(text: str, start: int, end: int) -> list[Citation]:
    """Each case number with the court that its sentence last named as deciding."""
    cited = []
    for number in CASE_NUMBER.finditer(text, start, end):
        opening = max(text.rfind("。", start, number.start()) + 1, start)
        at = text.rfind("法院", opening, number.start())
        own = text.rfind("本院", opening, number.start()) > at
        court = office_ending_at(text, opening, at + 2) if at >= 0 and not own else None
        cited.append(Citation(court, plain_case_number(number), *number.span()))
        start = number.end()
    return cited
