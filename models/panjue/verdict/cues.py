"""A clause as a row of cues: the tagger's names and charges, and the set words that say what is done to them."""

import re
from collections.abc import Sequence
from typing import Any

from panjue.document.numerals import read_number
from panjue.law.charges import lookup, split_charges
from panjue.verdict.clauses import PLACEHOLDER
from panjue.verdict.components import Mention

# (kind, value, confidence)
Cue = tuple[str, Any, float]

_COUNT = "一二三四五六七八九十"
_ORDINAL = rf"[（(]?[{_COUNT}\d]{{1,3}}[）)]?"
_DECISION = "(?:刑事)?(?:附带民事)?(?:判决|裁定)"

# kind: its spellings. Where two start alike, the earlier wins.
_WORDS = {
    # What an item does. In 核准…号维持第一审…, 维持 only describes the decision that is acted on.
    "ignored": (f"号维持|中维持|决维持|定维持|维持原判的{_DECISION}|撤销缓刑建议|不予准许撤回"),
    "revoke": "撤销(?:原判|其|前罪|对其)?(?:宣告)?的?(?:缓刑|假释)",
    "quash": "撤销|撤消|不核准|不予核准",
    "uphold": "维持|核准|同意原|撤回上诉|撤回抗诉|撤回申诉|驳回上诉|驳回抗诉|驳回申诉",
    "replace": "改判",
    "remand": "发回(?!被害)|发还[^，,；;]{0,30}重[新审]",
    "drop": (
        "撤回[^，,；;]{0,60}?[起自控][诉告]|撤诉|终止审理|中止审理|终止对|中止对|不予受理"
        "|驳回[^，,；;]{0,60}?[起自控][诉告]|退回[^，,；;]{0,30}检察院"
    ),
    # Which part of an earlier decision it acts on.
    "items": rf"第{_ORDINAL}(?:项?[、，,和及与至]?第?{_ORDINAL}){{0,40}}[项条]",
    "whole": "定罪|罪名",
    "penalty_only": "量刑|刑罚部分|主刑|附加刑|处刑|决定执行(?:的刑罚|部分)",
    "probation": "缓刑|假释",
    "money": "民事部分|民事判决部分|赔偿|退赔|追缴|没收|违法所得|赃[款物]|发还|返还|扣押|诉讼请求",
    "quote": "即(?!自|从|日)",
    "close": f"部[分份]|的{_DECISION}|之{_DECISION}",
    # How the charges and penalties that follow count.
    "acquit": "无罪|不负刑事责任|不承担刑事责任",
    "alleged": "指控|一案|起诉|不构成|不成立|不能成立|涉嫌",
    "earlier": (
        "与(?=前|原|其|本院|之前|先前|此前|所犯|犯|尚未|未执行|余刑|[^，,；;]{0,30}(?:判决|判处|所判))|连同|加上|加原|合并(?=原|前)"
        "|原犯|前犯|前罪|原罪|前判|原判|曾因|曾犯|原因犯|余刑|总[和合]刑?期?"
    ),
    "current": "此次|本次|新犯|现犯|又犯|今犯",
    "total": "决定[^，,；;]{0,8}执行|合并执行|并罚[，,]?(?:应|合并)?执行|应执行|执行$|执行刑期",
    "unread": "判处有期|判处拘役|[并单]处罚金",
    "stop": "[；;]",
    "number": rf"[{_COUNT}]{{1,3}}[、．]|[（(][{_COUNT}\d]{{1,3}}[）)]|(?<![^：:；;、])\d{{1,2}}[、.．](?!\d)",
    "listed": PLACEHOLDER,
}
_ANY_WORD = re.compile("|".join(f"(?P<{kind}>{spellings})" for kind, spellings in _WORDS.items()))
# Few characters can start a word. Finding one first is several times faster than trying every word everywhere.
_OPENING = re.compile(
    "[号中决定维撤不核同驳改发终退第罪量刑主附处缓假民赔追没违赃返扣诉即部的之无指涉与连加合原前曾余总此本新现又今并应执起判单"
    rf"；;{_COUNT}（(\d{PLACEHOLDER[1:]}"
)
_NUMERALS = re.compile(rf"[{_COUNT}\d]+|至")


def read_cues(clause: str, mentions: Sequence[Mention]) -> list[Cue]:
    cues: list[Cue] = []
    at = 0
    for start, end, kind, confidence in mentions:
        _add_words(cues, clause, at, start)
        if kind == "charge":
            written = clause[start:end]
            cues += [(kind, (name, written[a:b]), confidence) for name, a, b in split_charges(written)]
        elif kind == "broken" and lookup(written := clause[start:end] + "罪"):
            cues.append(("charge", (written, written[:-1]), confidence))
        else:
            cues.append((kind, clause[start:end], confidence))
        at = end
    _add_words(cues, clause, at, len(clause))
    return cues


def _add_words(cues: list[Cue], clause: str, at: int, end: int) -> None:
    while opening := _OPENING.search(clause, at, end):
        word = _ANY_WORD.match(clause, opening.start())
        if word is None:
            at = opening.end()
            continue
        kind, at = word.lastgroup or "", word.end()
        if kind in ("number", "items"):
            cues.append((kind, _numbers(word[0]), 1.0))
        elif kind == "drop":
            cues += [(kind, None, 1.0), *(("listed", name, 1.0) for name in re.findall(PLACEHOLDER, word[0]))]
        elif kind != "ignored":
            cues.append((kind, word[0], 1.0))


def _numbers(written: str) -> list[int]:
    """第一、三至五项 gives 1, 3, 4, 5."""
    numbers: list[int] = []
    previous = ""
    for numeral in _NUMERALS.findall(written):
        if numeral != "至":
            number = int(read_number(numeral) or 0)
            numbers += range(numbers[-1] + 1, number + 1) if previous == "至" else [number]
        previous = numeral
    return numbers
