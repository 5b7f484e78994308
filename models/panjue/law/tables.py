"""Reads the data files beside this module."""

from pathlib import Path


def read_rows(name: str) -> list[list[str]]:
    """The space-separated fields of each line, without comments and empty lines."""
    text = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and line[0] != "#"]
