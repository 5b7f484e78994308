"""A file that holds one judgment, refused where a summary of it would mislead."""

import re
from typing import BinaryIO

from panjue.reading import decoding
from panjue.reading.limits import MAX_RECORD_BYTES, record_too_large
from panjue.reading.pieces import Piece, Problem

_CHINESE = re.compile("[\u4e00-\u9fff]")
# …四月十九日 法官助理 某某 书 记 员, with any markup between
_SIGNATURES = re.compile(r"日(?<=[一二三四五六七八九十]日)[^。，,]{0,300}?书\s{0,4}记\s{0,4}员")
_DECISION = "如下"
_CORRECTION = "补正"


def whole_text(stream: BinaryIO) -> str:
    data = stream.read(MAX_RECORD_BYTES + 1)
    if len(data) > MAX_RECORD_BYTES:
        raise record_too_large()
    return decoding.decode(data, decoding.find_encoding(data))


def one_document(source: str, text: str) -> Piece | Problem:
    if (position := text.find(decoding.UNDECODED)) >= 0:
        return Problem.of(source, _line_at(text, position), decoding.bad_encoding())
    if not _CHINESE.search(text) and "&#" not in text:
        return Problem(source, None, "not_chinese", "the file holds no Chinese text, so it is no judgment")
    if end := _end_of_first_of_several(text):
        detail = "another judgment follows this line; give each a file, a row or a JSON line of its own"
        return Problem(source, _line_at(text, end), "several_judgments", detail)
    return Piece(source, None, text)


def _end_of_first_of_several(text: str) -> int | None:
    """Where signatures are followed by another signed decision, which is no copy or correction."""
    first, first_end, end = "", 0, 0
    while (start := text.find(_DECISION, end)) >= 0 and (signed := _SIGNATURES.search(text, start)):
        decision = text[start : signed.end()]
        if not first:
            first, first_end = decision, signed.end()
        elif decision != first and _CORRECTION not in text[end : signed.end()]:
            return first_end
        end = signed.end()
    return None


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
