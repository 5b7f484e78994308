"""The model file, the same on disk and in Redis. Reading one never runs code.

panjue <format> <SHA-256 of all that follows this line>
{"info": {...}, "arrays": [[name, dtype, shape], ...]}
<the arrays' bytes, in that order>
"""

import hashlib
import math
import re
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from panjue.errors import ModelError

FORMAT = 1

Info = TypeVar("Info")

_FIRST_LINE = re.compile(rb"panjue (\d{1,9}) ([0-9a-f]{64})\n")


class _Header(msgspec.Struct):
    info: Any
    arrays: list[tuple[str, Literal["|u1", "<u2", "<u4", "<u8", "<f2", "<f4"], list[int]]]


def pack(info: object, arrays: Mapping[str, NDArray[Any]]) -> bytes:
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    header = msgspec.json.encode({"info": info, "arrays": layout})
    body = b"".join([header, b"\n", *(array.tobytes() for array in arrays.values())])
    return f"panjue {FORMAT} {hashlib.sha256(body).hexdigest()}\n".encode() + body


def checksum(data: bytes) -> str:
    """The checksum that a file states."""
    return _first_line(data)[2].decode()


def unpack(data: bytes, info_type: type[Info]) -> tuple[Info, dict[str, NDArray[Any]]]:
    first = _first_line(data)
    if int(first[1]) > FORMAT:
        raise ModelError(f"the model has format {int(first[1])}, newer than {FORMAT}; upgrade panjue")
    body = data[first.end() :]
    if hashlib.sha256(body).hexdigest() != checksum(data):
        raise ModelError("the model is corrupt or truncated (wrong checksum); copy or push it again")
    line, _, payload = body.partition(b"\n")
    try:
        header = msgspec.json.decode(line, type=_Header)
        arrays, offset = {}, 0
        for name, dtype, shape in header.arrays:
            arrays[name] = np.frombuffer(payload, dtype, math.prod(shape), offset).reshape(shape)
            offset += arrays[name].nbytes
        return msgspec.convert(header.info, info_type), arrays
    except (msgspec.DecodeError, ValueError, OverflowError) as error:
        raise ModelError(f"the model is malformed ({error}); fit it again with `panjue train`") from error


def _first_line(data: bytes) -> re.Match[bytes]:
    if first := _FIRST_LINE.match(data):
        return first
    raise ModelError("this is not a panjue model; `panjue train` writes one")
