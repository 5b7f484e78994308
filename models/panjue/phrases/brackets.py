"""A sentence with its phrases in brackets, as the paper prints them: 【通过[为用户]提供信息】."""

from collections import defaultdict

from panjue.phrases.records import Phrases, Tagged


def in_brackets(sentence: str | Tagged, found: Phrases) -> str:
    opening: dict[int, str] = defaultdict(str)
    closing: dict[int, str] = defaultdict(str)
    for spans, (left, right) in ((found.phrases, "【】"), (found.nested, "[]")):
        for start, end in spans:
            opening[start] += left
            closing[end - 1] = right + closing[end - 1]
    units, between = (sentence, "") if isinstance(sentence, str) else (sentence.words, " ")
    return between.join(opening.get(at, "") + unit + closing.get(at, "") for at, unit in enumerate(units))
