"""Phrases from raw text, against `jieba.posseg` tagging the same text.

    python -m benchmarks.phrases [SENTENCES.jsonl]

Rates are by processor time on one core, with dictionaries and model loaded; each is the best of three.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import jieba
import jieba.posseg

from panjue.phrases import find_phrases
from panjue.phrases.files import read_annotated

SENTENCES = Path(__file__).parents[2] / "shared" / "phrases" / "train.jsonl"
RUNS = 3
TARGET = 10


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sentences", nargs="?", type=Path, default=SENTENCES)
    path = parser.parse_args().sentences
    if not path.is_file():
        print(f"skipped: needs annotated sentences, and {path} is not there")
        return
    sentences = read_annotated([path])
    texts = [sentence.text for sentence in sentences]
    jieba.setLogLevel("WARNING")
    jieba.posseg.lcut(texts[0])
    find_phrases(texts[:1])
    works: dict[str, Callable[[], object]] = {
        "jieba.posseg": lambda: [jieba.posseg.lcut(text) for text in texts],
        "phrases, raw text": lambda: find_phrases(texts),
        "phrases, given words": lambda: find_phrases(sentences),
    }
    runs = [{name: seconds(work) for name, work in works.items()} for _ in range(RUNS)]
    best = {name: min(run[name] for run in runs) for name in works}
    characters = sum(map(len, texts))
    print(f"{len(texts):,} sentences, {characters:,} characters; the target for raw text is {TARGET} times")
    for name, taken in best.items():
        print(f"{name:22}{characters / taken:12,.0f} characters/s {best['jieba.posseg'] / taken:6.1f} times")


if __name__ == "__main__":
    main()
