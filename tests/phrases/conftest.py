import random

import pytest

from panjue.phrases.fitting import fit_phrase_model
from panjue.phrases.records import Annotated


@pytest.fixture(scope="session")
def invented():
    """Sentences of a small grammar, in which 照 is a preposition and 在 a verb that starts no phrase."""
    draw = random.Random(0)
    nouns = ["图纸", "样品", "说明", "模型", "清单", "地图", "规格", "照片"]
    sentences = []
    for number in range(80):
        inside = draw.sample(nouns, draw.randint(1, 3))
        words = [
            "工人",
            "照",
            *inside,
            draw.choice(["制作", "检查"]),
            "零件",
            "，",
            "经理",
            "在",
            "车间",
            "。",
        ]
        pos = [
            "NOUN",
            "ADP",
            *["NOUN"] * len(inside),
            "VERB",
            "NOUN",
            "PUNCT",
            "NOUN",
            "VERB",
            "NOUN",
            "PUNCT",
        ]
        sentences.append(Annotated(words, pos, [(1, 2 + len(inside))], patent=f"P{number % 9}"))
    return sentences


@pytest.fixture(scope="session")
def own_model(invented):
    return fit_phrase_model(invented)
