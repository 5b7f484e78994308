"""`panjue extract` on files: its rate beside the library's, its start, and its memory on a 1 GB CSV.

    python -m benchmarks.files [--corpus FILE.jsonl] [--documents N] [--csv-megabytes N]

The corpus is repeated to make a run long enough to time, for the library as for the command.
Rates are by the clock, less the time of the same command on one document; each is the best of three.
"""

import argparse
import csv
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from benchmarks.capped import PANJUE, run_measured

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "train.jsonl"
RUNS = 3
# As the court site marks up each paragraph.
STYLE = "LINE-HEIGHT: 25pt;TEXT-ALIGN:justify; TEXT-INDENT: 30pt; MARGIN: 0.5pt 0cm;FONT-FAMILY: 仿宋;"

Documents = list[tuple[str, str]]


def as_page(text: str) -> str:
    return "".join(f"<div style='{STYLE}'>{line}</div>" for line in text.split("\n"))


def write_json_lines(path: Path, documents: Documents, body: Callable[[str], str] = str) -> Path:
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode({"id": id, "text": body(text)}) + b"\n" for id, text in documents)
    return path


def write_csv(path: Path, documents: Documents, megabytes: int = 0) -> int:
    """Writes the documents once, and again until the file is large enough. Gives the number of rows."""
    rows = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["文书ID", "全文"])
        while not rows or file.tell() < megabytes << 20:
            batch = documents[:1000] if megabytes else documents
            writer.writerows(batch)
            rows += len(batch)
    return rows


def write_pages(folder: Path, documents: Documents) -> Path:
    folder.mkdir()
    for id, text in documents:
        (folder / f"{id}.html").write_text(f"<html><body>{as_page(text)}</body></html>", encoding="utf-8")
    return folder


def seconds(*arguments: object) -> float:
    def once() -> float:
        start = time.perf_counter()
        command = [*PANJUE, *map(str, arguments)]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(RUNS))


def library_rate(documents: Documents) -> float:
    import panjue
    from panjue.records import Judgment

    def once() -> float:
        judgments = [Judgment(id, text) for id, text in documents]
        start = time.perf_counter()
        done = sum(1 for _ in panjue.summarize_many(judgments))
        return done / (time.perf_counter() - start)

    panjue.summarize(documents[0][1])
    return max(once() for _ in range(RUNS))


def report(what: str, measured: str, target: str, is_met: bool) -> None:
    print(f"| {what} | {measured} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)


def measure_rates(folder: Path, documents: Documents) -> None:
    one = write_json_lines(folder / "one.jsonl", documents[:1])
    start, usage = seconds("extract", one), seconds("--help")
    report("`panjue extract` on one file, cold", f"{start:.2f} s", "under 0.7 s", start < 0.7)
    report("`panjue --help`", f"{usage:.2f} s", "under 0.2 s", usage < 0.2)

    def compare(what: str, base: float, target: float, *arguments: object) -> float:
        rate = len(documents) / (seconds("extract", *arguments) - start)
        report(what, f"{rate:,.0f} a second, {rate / base:.2f} ×", f"{target} ×", rate / base >= target)
        return rate

    library = library_rate(documents)
    lines = write_json_lines(folder / "all.jsonl", documents)
    plain = compare(f"JSON lines, to the library's {library:,.0f} a second", library, 0.8, lines)
    compare("`--jobs 2`, to one job", plain, 1.7, lines, "--jobs", 2)
    write_csv(folder / "all.csv", documents)
    compare("CSV, to JSON lines", plain, 0.5, folder / "all.csv")
    compare("HTML in JSON lines, to JSON lines", plain, 0.5, write_json_lines(lines, documents, as_page))
    compare("a folder of HTML files, to JSON lines", plain, 0.5, write_pages(folder / "pages", documents))


def measure_memory(folder: Path, documents: Documents, megabytes: int) -> None:
    rows = write_csv(folder / "large.csv", documents, megabytes)
    output = folder / "summaries.jsonl"
    run = run_measured(["extract", folder / "large.csv", "-o", output])
    with output.open("rb") as summaries:
        if run.status or sum(1 for _ in summaries) != rows:
            sys.exit(f"the large CSV was not read whole: {run.stderr}")
    measured = f"{run.megabytes:.0f} MB, {run.seconds:.0f} s"
    report(f"a CSV of {megabytes:,} MB and {rows:,} rows", measured, "under 400 MB", run.megabytes < 400)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=CORPUS, help='JSON lines, each with a "text"')
    parser.add_argument("--documents", type=int, default=60_000)
    parser.add_argument("--csv-megabytes", type=int, default=1024, help="0 leaves the memory test out")
    options = parser.parse_args()
    if not options.corpus.is_file():
        sys.exit(f"skipped: needs real judgments, and {options.corpus} is absent; give --corpus")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    texts = [record["text"] for record in msgspec.json.Decoder().decode_lines(options.corpus.read_bytes())]
    documents = list(zip(map(str, range(options.documents)), itertools.cycle(texts), strict=False))
    print("| what | measured | target | |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        measure_rates(Path(folder), documents)
        if options.csv_megabytes:
            measure_memory(Path(folder), documents, options.csv_megabytes)


if __name__ == "__main__":
    main()
