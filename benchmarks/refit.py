"""A refit of all three kinds as the trainer makes it, gate included: time and memory as the labels grow.

    python -m benchmarks.refit [--corpus FILE.jsonl] [--sizes N ...]

The labels are the shipped model's summaries of the corpus. A document's later copies get other charges,
because a clause that merely repeats costs a fit nothing. Memory is the peak of the trainer's process plus
the peak of its fitting process. It exits with a failure where a target is missed.
"""

import argparse
import asyncio
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice, pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from benchmarks.files import CORPUS
from panjue import summarize_many
from panjue.errors import InputError
from panjue.law.charges import official_charges
from panjue.reading.files import read_paths
from panjue.records import Judgment, Label, LabelledJudgment
from panjue.shipped import KINDS, load_model
from panjue.training.refit import Incumbent
from panjue_agents.trainer.fitter import refit_apart
from panjue_agents.trainer.labels import Labels

TARGET_LABELS, TARGET_SECONDS, TARGET_MEGABYTES = 4000, 30, 1000


class Measured(NamedTuple):
    labels: int
    replay_seconds: float
    seconds: float
    cpu_seconds: float
    megabytes: float
    passed: int


@dataclass
class Line:
    """A line of a file, in the shape of a Kafka record."""

    offset: int
    key: bytes | None
    value: bytes | None
    topic: str = "labels"
    partition: int = 0
    timestamp: int = 0


def label_lines(corpus: Path) -> Iterator[bytes]:
    judgments = [each for each in read_paths([str(corpus)]) if isinstance(each, Judgment)]
    summaries = list(summarize_many(judgments))
    random, catalogue = Random(0), [charge.name for charge in official_charges()]
    for copy in count():
        for judgment, summary in zip(judgments, summaries, strict=True):
            label = Label(defendants=summary.defendants)
            line = msgspec.json.encode(LabelledJudgment(f"{judgment.id}-{copy}", judgment.text, label))
            charges = {charge.name for defendant in label.defendants for charge in defendant.charges}
            for charge in sorted(charges) if copy else ():
                line = line.replace(charge.encode(), random.choice(catalogue).encode())
            yield line + b"\n"


def write_labels(corpus: Path, path: Path, size: int) -> None:
    with path.open("wb") as file:
        file.writelines(islice(label_lines(corpus), size + size // 10))


def measure(path: Path, size: int) -> Measured:
    began, labels = time.perf_counter(), Labels()
    with path.open("rb") as file:
        for offset, line in enumerate(file):
            with suppress(InputError):
                labels.apply(Line(offset, str(offset).encode(), line))
            if len(labels) == size:
                break
    replayed = time.perf_counter()
    held = [each.json for each in labels.in_force(lambda _: False)]
    candidates = asyncio.run(refit_apart(held, [Incumbent(load_model(kind)) for kind in KINDS]))
    seconds = time.perf_counter() - replayed
    own, child = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = (own.ru_maxrss + child.ru_maxrss) * (1 if sys.platform == "darwin" else 1024) / 1e6
    passed = sum(not candidate.verdict.refusal for candidate in candidates)
    return Measured(len(held), replayed - began, seconds, child.ru_utime + child.ru_stime, megabytes, passed)


def misses(rows: list[Measured]) -> Iterator[str]:
    for row in rows:
        growth = max(1, row.labels / TARGET_LABELS)
        if row.seconds > TARGET_SECONDS * growth or row.megabytes > TARGET_MEGABYTES * growth:
            yield f"{row.labels:,} labels are over {TARGET_SECONDS} s or 1 GB for each {TARGET_LABELS:,}"
    for small, large in pairwise(rows):
        if (
            max(large.cpu_seconds / small.cpu_seconds, large.megabytes / small.megabytes)
            > large.labels / small.labels
        ):
            yield f"from {small.labels:,} to {large.labels:,} labels, the cost grows faster than the labels"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4000, 12000, 40000])
    options = parser.parse_args()
    if not options.corpus.is_file():
        print(f"skipped: needs real documents, and {options.corpus} is missing; give --corpus")
        return
    rows = []
    print(f"{'labels':>7} {'replay s':>9} {'refit s':>8} {'CPU s':>6} {'MB':>6} {'passed the gate':>16}")
    # Each step has a new process, so that none inherits another's peak memory.
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "labels.jsonl"
        pool.submit(write_labels, options.corpus, path, max(options.sizes)).result()
        for size in sorted(options.sizes):
            rows.append(pool.submit(measure, path, size).result())
            print("{:7,} {:9.1f} {:8.1f} {:6.1f} {:6.0f} {:11} of 3".format(*rows[-1]), flush=True)
    sys.exit("\n".join(misses(rows)) or None)


if __name__ == "__main__":
    main()
