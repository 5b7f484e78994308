"""Streams that can be looked into before they are read, and that count what passes through them."""

import io
import zlib
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

HEAD_BYTES = 1 << 16
CHUNK_BYTES = 1 << 16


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


def counted(stream: Any, count: Callable[[int], None]) -> Iterator[bytes]:
    for chunk in chunks_of(stream):
        count(len(chunk))
        yield chunk


def read_ahead(chunks: Iterator[bytes], size: int) -> tuple[bytes, BinaryIO]:
    """At least `size` bytes where there are so many, and the whole stream again."""
    ahead = bytearray()
    damage = None
    try:
        while len(ahead) < size and (chunk := next(chunks, b"")):
            ahead += chunk
    except (EOFError, OSError, zlib.error) as error:
        damage = error
    head = bytes(ahead)

    def again() -> Iterator[bytes]:
        yield head
        # Only now, so that the records before the damage are read.
        if damage:
            raise damage
        yield from chunks

    return head, stream_of(again())


def look_into(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """The stream's first bytes, and the whole stream again."""
    if not stream.seekable():
        return read_ahead(chunks_of(stream), HEAD_BYTES)
    head = stream.read(HEAD_BYTES)
    stream.seek(-len(head), io.SEEK_CUR)
    return head, stream
