"""JSON in and out of the console's handlers."""

from typing import Any, TypeVar

import msgspec
from aiohttp import web

from panjue.errors import InputError, PanjueError

T = TypeVar("T")


class RefusalError(PanjueError):
    """A request that is understood and not carried out."""

    def __init__(self, status: int, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.reason = reason


def reply(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


async def read_body(request: web.Request, record: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError("bad_request", f"the request is not what {request.path} takes: {error}") from None
