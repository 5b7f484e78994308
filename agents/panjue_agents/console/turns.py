"""Lets one reviewer at a time save a document, across every console process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

from panjue.records import text_id
from panjue_agents.console.backend import PATIENCE_SECONDS
from panjue_agents.console.replies import RefusalError
from panjue_agents.errors import ServiceError
from panjue_agents.settings import Settings

_WAIT_SECONDS = 5


@asynccontextmanager
async def turn_to_save(settings: Settings, id: str) -> AsyncIterator[None]:
    """The turn outlasts any one use of the stream, and lapses by itself if the process dies."""
    url = settings.redis_url.get_secret_value()
    redis: Any = Redis.from_url(url, socket_timeout=_WAIT_SECONDS, socket_connect_timeout=_WAIT_SECONDS)
    async with redis:
        lock = redis.lock(f"{settings.prefix}:saving:{text_id(id)}", timeout=4 * PATIENCE_SECONDS)
        try:
            taken = await lock.acquire(blocking_timeout=_WAIT_SECONDS)
        except RedisError as error:
            raise ServiceError(
                f"Nothing was saved: Redis keeps reviewers apart, and it failed ({type(error).__name__}). "
                "Check `panjue status`, then save again."
            ) from error
        if not taken:
            raise RefusalError(409, "busy", "Somebody else is saving this document. Try again in a minute.")
        try:
            yield
        finally:
            with suppress(RedisError):
                await lock.release()
