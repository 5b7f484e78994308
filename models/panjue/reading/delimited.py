"""CSV and TSV → rows, each with the line on which it starts."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from panjue.errors import InputError
from panjue.reading.decoding import UNDECODED, bad_encoding
from panjue.reading.layout import Columns
from panjue.reading.limits import MAX_JSON_VALUES, MAX_RECORD_BYTES, record_too_large
from panjue.reading.pieces import Problem
from panjue.reading.tables import ROWS_ABOVE_HEADER, Row, header_rank

_SEPARATORS = ",\t;|，"
_HEADER_CHARACTERS = 2_000
# Sentences, which no header holds.
_PROSE = re.compile("[。；]")
_MAX_ROW_CHARACTERS = MAX_RECORD_BYTES // 3


def find_separator(head: str, columns: Columns, *, named_as_table: bool) -> str | None:
    """The separator that makes the best header of one of the first lines, or None for prose."""
    best, separator = (False, 0, 1), "," if named_as_table else None
    lines = islice(filter(str.strip, io.StringIO(head, newline="")), ROWS_ABOVE_HEADER + 1)
    for number, line in enumerate(lines):
        if len(line) > _HEADER_CHARACTERS or _PROSE.search(line):
            if named_as_table:
                continue
            break
        for candidate in filter(line.__contains__, _SEPARATORS):
            rank = header_rank(next(csv.reader([line], delimiter=candidate, skipinitialspace=True)), columns)
            # Under another name, a table needs a known column or a first line that no judgment has.
            is_header = rank[1] > 1 or rank[0] or (number == 0 and candidate != "，" and rank[2] > 1)
            if rank > best and (named_as_table or is_header):
                best, separator = rank, candidate
    return separator


class _Lines:
    """Keeps the lines of the row being read, so that an unclosed quote cannot swallow the next rows."""

    def __init__(self, text: TextIO, separator: str) -> None:
        self._text = text
        self._separator = separator
        self._again: deque[str] = deque()
        self._size = 0
        self.of_row: list[str] = []
        self.row_start = 1

    def __iter__(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else self._text.readline(_MAX_ROW_CHARACTERS + 1):
            self.of_row.append(line)
            self._size += len(line)
            if self._size > MAX_JSON_VALUES:
                self._check_size(line)
            yield line

    def _check_size(self, line: str) -> None:
        too_many_cells = len(line) > MAX_JSON_VALUES and line.count(self._separator) > MAX_JSON_VALUES
        if self._size > _MAX_ROW_CHARACTERS or too_many_cells or len(self.of_row) > MAX_JSON_VALUES:
            if len(line) > _MAX_ROW_CHARACTERS:
                while line and line[-1] not in "\r\n":
                    line = self._text.readline(_MAX_ROW_CHARACTERS)
            raise record_too_large()

    def end_row(self) -> None:
        self.row_start += len(self.of_row)
        self.of_row.clear()
        self._size = 0

    def give_back_all_but_first(self) -> None:
        self._again.extendleft(reversed(self.of_row[1:]))
        del self.of_row[1:]


def delimited_rows(source: str, text: TextIO, separator: str) -> Iterator[Row | Problem]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_ROW_CHARACTERS))
    lines = _Lines(text, separator)
    reread_up_to = 0
    while True:
        try:
            for cells in csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True):
                if any(UNDECODED in line for line in lines.of_row):
                    yield Problem.of(source, lines.row_start, bad_encoding())
                else:
                    yield lines.row_start, cells
                lines.end_row()
            return
        except InputError as error:
            yield Problem.of(source, lines.row_start, error)
        except csv.Error:
            last = lines.row_start + len(lines.of_row) - 1
            # No line is read a third time, which keeps the time linear.
            if lines.row_start > reread_up_to:
                lines.give_back_all_but_first()
                reread_up_to = last
            lost = f" (skipped as far as line {last})" if len(lines.of_row) > 1 else ""
            detail = f'a quote is not closed, or one inside a cell is not doubled (""){lost}'
            yield Problem(source, lines.row_start, "bad_row", detail)
        lines.end_row()
