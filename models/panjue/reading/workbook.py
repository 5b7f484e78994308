"""Excel workbooks → records, from every sheet that has a text column."""

import re
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook

from panjue.errors import InputError
from panjue.reading.layout import Columns, UnclearColumnsError
from panjue.reading.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, MEBIBYTE
from panjue.reading.pieces import Piece, Problem
from panjue.reading.tables import table_records

# <c r="AB12" t="s">, a cell that is not empty
_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_LONGEST_CELL_TAG = 256


def workbook_records(source: str, stream: BinaryIO, columns: Columns) -> Iterator[Piece | Problem]:
    unclear: list[Problem] = []
    has_table = False
    try:
        with CalamineWorkbook.from_filelike(stream) as book:
            for name in book.sheet_names:
                place = source if len(book.sheet_names) == 1 else f"{source}, sheet {name}"
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                rows = enumerate(sheet.iter_rows() if sheet.height else (), 1)
                try:
                    yield from table_records(place, rows, columns)
                    has_table = has_table or sheet.height > 0
                except UnclearColumnsError as error:
                    unclear.append(Problem.of(place, None, error))
                    if any("本院" in str(cell) for row in sheet.iter_rows() for cell in row):
                        yield unclear.pop()
    except CalamineError:
        detail = "the workbook is damaged or has a password; open it and save it again as .xlsx or CSV"
        raise InputError("bad_file", detail) from None
    # A sheet of notes beside the judgments is no fault.
    if not has_table:
        yield from unclear


def check_size(archive: zipfile.ZipFile) -> None:
    """The library lays a sheet out as one grid, so two cells far apart could take all memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
        raise _too_large(f"expands to more than {MAX_WORKBOOK_BYTES // MEBIBYTE} MiB")
    for member in archive.infolist():
        if "sheets/" in member.filename:
            with archive.open(member) as sheet:
                width = height = 0
                chunk = b""
                while more := sheet.read(MEBIBYTE):
                    chunk = chunk[-_LONGEST_CELL_TAG:] + more
                    cells = _CELL.findall(chunk)
                    width = max([width, *map(_column_number, {column for column, _ in cells})])
                    height = max([height, *(int(row) for _, row in cells)])
                    if width * height > MAX_SHEET_CELLS:
                        raise _too_large(f"has a sheet that spans more than {MAX_SHEET_CELLS:,} cells")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _too_large(how: str) -> InputError:
    return InputError("too_large", f"the workbook {how}; save its judgments as CSV")
