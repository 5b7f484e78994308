"""Files → the judgments or labels topic."""

import asyncio
import threading
from collections.abc import Callable, Iterable

import msgspec

from panjue.reading.pieces import Problem
from panjue.records import Judgment, LabelledJudgment
from panjue_agents.kafka.link import Link
from panjue_agents.messages import Message

_WAITING_BYTES = 8 * 1024 * 1024


class _Tray:
    """Messages that the reading thread has ready. They are taken as they come, so a slow pipe is not held."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._messages: list[Message] = []
        self._size = 0
        self._closed = False
        self._failure: Exception | None = None

    def fill(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                with self._changed:
                    self._changed.wait_for(lambda: self._size < _WAITING_BYTES)
                    self._messages.append(message)
                    self._size += len(message.value or b"")
                    self._changed.notify()
        except Exception as error:
            self._failure = error
        with self._changed:
            self._closed = True
            self._changed.notify()

    def take(self) -> list[Message] | None:
        """None at the end. Waits only briefly, so that Ctrl-C is heard."""
        with self._changed:
            self._changed.wait_for(lambda: self._messages or self._closed, timeout=0.2)
            taken, self._messages, self._size = self._messages, [], 0
            self._changed.notify()
            if taken or not self._closed:
                return taken
        if self._failure:
            raise self._failure
        return None


async def submit(
    link: Link,
    topic: str,
    documents: Iterable[Judgment | LabelledJudgment | Problem],
    on_problem: Callable[[Problem], object],
    on_sent: Callable[[int], object],
) -> None:
    """`on_sent` counts only what Kafka has acknowledged."""

    def messages() -> Iterable[Message]:
        for document in documents:
            if isinstance(document, Problem):
                on_problem(document)
            elif link.fits(message := Message(topic, document.id, msgspec.json.encode(document))):
                yield message
            else:
                detail = f"it is larger than {topic} allows; raise the topic's max.message.bytes"
                on_problem(Problem(f"document {document.id!r}", None, "too_large", detail))

    tray = _Tray()
    threading.Thread(target=tray.fill, args=(messages(),), daemon=True).start()
    while (taken := await asyncio.to_thread(tray.take)) is not None:
        await link.send(taken)
        on_sent(len(taken))
