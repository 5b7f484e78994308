"""Try: one judgment in, its summary out. None of this needs Kafka or Redis."""

import asyncio
from itertools import islice

from aiohttp import web

from panjue.errors import InputError
from panjue.explain import tagged_words
from panjue.pipeline import summarize_batch
from panjue.reading.files import Problem, read_bytes
from panjue.reading.payload import read_message
from panjue.records import Judgment, Summary
from panjue.shipped import KINDS, load_model
from panjue.tagging.model import Model
from panjue_agents.console.backend import BACKEND
from panjue_agents.console.replies import reply

MODELS = ("rules", *KINDS)
MAX_DOCUMENTS_OPENED = 50
# A usual judgment takes about as long as the hand-over to a thread. A long one must not hold up the rest.
_INLINE_BYTES = 100_000
_ROLES = dict.fromkeys("BN", "name") | dict.fromkeys("FGHIJK", "charge")

Word = tuple[int, int, str, str | None]
routes = web.RouteTableDef()


def marked_words(judgment: Judgment, summary: Summary, model: Model) -> list[Word]:
    """(start, end, tag, role) of each tagged word. Empty where the tags would point out a sealed record."""
    if summary.redacted:
        return []
    words = sorted(word for clause in tagged_words(judgment.text, model) for word in clause)
    return [(start, end, tag, _ROLES.get(tag)) for start, end, tag in words]


def _model(request: web.Request) -> Model:
    """The live model, unless another kind is asked for. A caller can never name a file."""
    live = request.app[BACKEND].live.model
    kind = request.query.get("model", live.kind)
    if kind not in MODELS:
        raise InputError("bad_model", f"`model` must be one of {', '.join(MODELS)}")
    return live if kind == live.kind else load_model(kind)


@routes.post("/api/extract")
async def extract(request: web.Request) -> web.Response:
    body, model = await request.read(), _model(request)
    circumstances = request.app[BACKEND].settings.circumstances

    def work() -> web.Response:
        return reply(summarize_batch([read_message(body)], model, circumstances=circumstances)[0])

    return work() if len(body) < _INLINE_BYTES else await asyncio.to_thread(work)


@routes.post("/api/explain")
async def explain(request: web.Request) -> web.Response:
    body, model = await request.read(), _model(request)

    def work() -> web.Response:
        judgment = read_message(body)
        (summary,) = summarize_batch([judgment], model)
        words = marked_words(judgment, summary, model)
        return reply({"text": judgment.text, "summary": summary, "words": words})

    return await asyncio.to_thread(work)


@routes.post("/api/read")
async def read_file(request: web.Request) -> web.Response:
    documents = read_bytes(request.query.get("name", "the file"), await request.read())
    found = await asyncio.to_thread(list, islice(documents, MAX_DOCUMENTS_OPENED + 1))
    judgments = [each for each in found[:MAX_DOCUMENTS_OPENED] if isinstance(each, Judgment)]
    problems = [str(each) for each in found if isinstance(each, Problem)]
    if not judgments:
        raise InputError("bad_file", problems[0] if problems else "the file holds no document; open another")
    return reply({"judgments": judgments, "problems": problems, "more": len(found) > MAX_DOCUMENTS_OPENED})


@routes.get("/api/models")
async def models(_: web.Request) -> web.Response:
    return reply(MODELS)
