"""Streams that can be looked into before they are read, and that count what an archive expands to."""

import io
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from panjue.errors import InputError
from panjue.reading.limits import FREE_EXPANSION_BYTES, MAX_EXPANSION_RATIO, MEBIBYTE

HEAD_BYTES = 1 << 16
CHUNK_BYTES = 1 << 16


class ExpansionError(InputError):
    """Ends the whole file, where other errors end one member of it."""


class Allowance:
    """What one file may still expand to, across all the archives inside it."""

    def __init__(self, file_size: int) -> None:
        self._earned = MAX_EXPANSION_RATIO * file_size
        self._spent = 0

    def earn(self, size: int) -> None:
        """For a pipe, whose size is known only as it is read."""
        self._earned += MAX_EXPANSION_RATIO * size

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > max(self._earned, FREE_EXPANSION_BYTES):
            raise ExpansionError(
                "too_large",
                f"the archive expands to more than {FREE_EXPANSION_BYTES // MEBIBYTE} MiB and more than "
                f"{MAX_EXPANSION_RATIO} times its size; if you trust it, unpack it first",
            )


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size] = rest[:size]
        self._rest = rest[size:]
        return size


def stream_of(chunks: Iterator[bytes]) -> BinaryIO:
    return io.BufferedReader(_Chunks(chunks), CHUNK_BYTES)


def chunks_of(stream: Any) -> Iterator[bytes]:
    return iter(lambda: stream.read1(CHUNK_BYTES), b"")


def metered(stream: Any, count: Callable[[int], None]) -> BinaryIO:
    """The same bytes, not seekable, with each read reported to `count`."""

    def counted() -> Iterator[bytes]:
        for chunk in chunks_of(stream):
            count(len(chunk))
            yield chunk

    return stream_of(counted())


def look_into(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """The stream's first bytes, and the whole stream again."""
    if stream.seekable():
        head = stream.read(HEAD_BYTES)
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    head, rest = b"", chunks_of(stream)
    try:
        while len(head) < HEAD_BYTES and (chunk := next(rest, b"")):
            head += chunk
    except EOFError as cut_short:
        rest = _raising(cut_short)  # The records before the cut are read first.
    return head, stream_of(chain([head], rest))


def _raising(error: Exception) -> Iterator[bytes]:
    yield b""
    raise error
