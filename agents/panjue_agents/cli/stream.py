"""Run, feed and watch the stream."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from panjue.errors import PanjueError
from panjue_agents.cli.extract import IdColumn, TextColumn

if TYPE_CHECKING:
    from panjue_agents.kafka.link import Link

commands = typer.Typer()
_Result = TypeVar("_Result")

Broker = Annotated[str | None, typer.Option(metavar="HOST:PORT,…", help="Kafka. Default: PANJUE_BROKER.")]
RedisUrl = Annotated[str | None, typer.Option(metavar="URL", help="Redis. Default: PANJUE_REDIS_URL.")]
Prefix = Annotated[str | None, typer.Option(help="Of topics, groups and keys. Default: PANJUE_PREFIX.")]
WebHost = Annotated[
    str | None, typer.Option(help="Address to listen on. Default: PANJUE_WEB_HOST, or loopback.")
]
WebPort = Annotated[int | None, typer.Option(help="0 picks a free port. Default: PANJUE_WEB_PORT.")]
Kind = Annotated[
    str | None, typer.Option(metavar="KIND", help="hmm, memm, crf or rules. Default: PANJUE_MODEL.")
]
Circumstances = Annotated[
    bool | None, typer.Option("--circumstances", help="Add the time, place and means of the offence.")
]


def connected(work: "Callable[[Link], Awaitable[_Result]]", **flags: Any) -> _Result:
    import uvloop

    from panjue_agents.kafka.link import connect
    from panjue_agents.logs import silence_libraries
    from panjue_agents.settings import load_settings

    async def run() -> _Result:
        async with connect(load_settings(**flags)) as link:
            return await work(link)

    silence_libraries()
    return uvloop.run(run())


def _unwind_on_signals() -> None:
    """Leave as from Ctrl-C, so that all that was started is stopped and removed."""
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)


@commands.command(epilog="Example: panjue demo --console")
def demo(
    console: Annotated[
        bool, typer.Option("--console", help="Stay up, with a trainer and the console.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print JSON lines on a terminal too.")] = False,
    web_port: WebPort = None,
) -> None:
    """Carry invented judgments through real Kafka, a worker and Redis, and print their summaries."""
    from panjue_agents.demo.run import run_demo

    _unwind_on_signals()
    run_demo("table" if sys.stdout.isatty() and not json else "jsonl", console=console, web_port=web_port)


@commands.command(epilog="Example: panjue services --dir .services")
def services(
    folder: Annotated[Path, typer.Option("--dir", help="Holds their data, their logs and the file `env`.")],
) -> None:
    """Run Kafka and Redis on free loopback ports, until stopped."""
    import shlex

    from panjue_agents.services.local import local_services

    _unwind_on_signals()
    with suppress(KeyboardInterrupt), local_services(folder) as running:
        print(f"Kafka is at {running.kafka.address} and Redis at {running.redis.url}. Ctrl-C stops both.")
        print(f"In another shell: export $(cat {shlex.quote(str(folder.resolve() / 'env'))})", flush=True)
        running.watch()


@commands.command(epilog="Example: panjue worker --broker localhost:9092 --redis-url redis://localhost")
def worker(
    broker: Broker = None,
    redis_url: RedisUrl = None,
    prefix: Prefix = None,
    model: Kind = None,
    circumstances: Circumstances = None,
    partitions: Annotated[int | None, typer.Option(help="For topics that it creates. Default: 12.")] = None,
    web_host: WebHost = None,
    web_port: WebPort = None,
) -> None:
    """Turn the judgments topic into summaries. Start more to go faster."""
    flags = dict(locals())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a replica is sized for one core
    from panjue_agents.kafka.app import run_agent
    from panjue_agents.settings import load_settings
    from panjue_agents.worker.agent import Worker

    settings = load_settings(**flags)
    run_agent(settings, Worker(settings))


@commands.command(epilog="Example: panjue submit crawl/ dump.jsonl.gz")
def submit(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Whatever `panjue extract` reads.")],
    labels: Annotated[bool, typer.Option("--labels", help="Send them to the trainer, as labels.")] = False,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    broker: Broker = None,
    prefix: Prefix = None,
) -> None:
    """Send judgments in files to Kafka.

    A file or row that cannot be read is reported and skipped, and the exit status is then 1.
    """
    from panjue.reading.files import Columns, read_labelled, read_paths
    from panjue_agents import submit as sending

    sent = skipped = 0

    def on_problem(problem: object) -> None:
        nonlocal skipped
        skipped += 1
        print(problem, file=sys.stderr)

    def on_sent(count: int) -> None:
        nonlocal sent
        sent += count

    async def send(link: "Link") -> None:
        topic = link.topics.labels if labels else link.topics.judgments
        columns = Columns(text_column, id_column)
        documents = (
            sending.sparing_labels(read_labelled(paths, columns), await sending.labelled_ids(link))
            if labels
            else read_paths(paths, columns)
        )
        try:
            await sending.submit(link, topic, documents, on_problem, on_sent)
        finally:
            print(f"{sent:,} sent to {topic}, {skipped:,} skipped", file=sys.stderr)

    connected(send, broker=broker, prefix=prefix)
    raise typer.Exit(1 if skipped else 0)


@commands.command(epilog="Example: panjue tail rejected --no-follow")
def tail(
    topic: Annotated[
        str, typer.Argument(help="summaries, review, rejected, labels, judgments…")
    ] = "summaries",
    last: Annotated[int | None, typer.Option(min=0, help="Start this far from each partition's end.")] = None,
    follow: Annotated[bool, typer.Option(help="Wait for more at the end.")] = True,
    broker: Broker = None,
    prefix: Prefix = None,
) -> None:
    """Print a topic as JSON lines, from its start."""
    from contextlib import aclosing

    from panjue_agents import tail as reading

    async def show(link: "Link") -> None:
        async with aclosing(reading.tail(link, topic, last=last, follow=follow)) as chunks:
            async for lines in chunks:
                sys.stdout.buffer.write(lines)
                sys.stdout.buffer.flush()

    with suppress(KeyboardInterrupt):
        connected(show, broker=broker, prefix=prefix)


@commands.command(epilog="Example: panjue erase 3f9c1d2e 77ab04c1")
def erase(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As in the summary's `id`.")],
    lift: Annotated[bool, typer.Option("--lift", help="Undo an erasure made by mistake.")] = False,
    only_labels: Annotated[
        bool, typer.Option("--only-labels", help="Withdraw the documents' labels, and erase nothing else.")
    ] = False,
    broker: Broker = None,
    prefix: Prefix = None,
) -> None:
    """Remove documents' summaries, review items and labels, and keep them from coming back."""
    from panjue_agents.decisions import open_decisions
    from panjue_agents.messages import Message
    from panjue_agents.rejections import key_id

    if lift and only_labels:
        raise PanjueError("A withdrawn label cannot be lifted. Send it again with `panjue submit --labels`.")
    known = [id for given in ids if (id := key_id(os.fsencode(given)))]
    if len(known) < len(ids):
        raise PanjueError("An id is empty, too long or not UTF-8. Give each as it stands in its summary.")

    async def decide(link: "Link") -> None:
        async with open_decisions(link) as decisions:
            if only_labels:
                await link.send(Message(link.topics.labels, id, None) for id in known)
                print(f"Withdrew the labels of {len(known):,}.")
            elif not lift:
                await decisions.erase(known)
                print(f"Erased {len(known):,}.")
            elif others := [id for id in known if not decisions.is_erased(id)]:
                raise PanjueError(f"Not erased, so nothing was lifted: {', '.join(others)}. Check the ids.")
            else:
                await decisions.lift(known)
                print(f"Lifted {len(known):,}. Submit them again, or replay, to bring their summaries back.")

    connected(decide, broker=broker, prefix=prefix)


@commands.command(epilog="Example: panjue replay --model crf")
def replay(
    broker: Broker = None,
    redis_url: RedisUrl = None,
    prefix: Prefix = None,
    model: Kind = None,
    circumstances: Circumstances = None,
) -> None:
    """Summarise the retained input again with today's model. Erasures and reviews hold."""
    flags = dict(locals())
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn

    from panjue_agents.worker import replay as replaying

    with Progress(
        SpinnerColumn(), "{task.completed:,} replayed", console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=None)
        name, tally = connected(
            lambda link: replaying.replay(link, lambda done: bar.advance(task, done)), **flags
        )
    print(
        f"Replayed with {name}: "
        + (", ".join(f"{count:,} {end}" for end, count in tally.items()) or "no input")
    )


@commands.command(epilog="Example: panjue status --json")
def status(
    broker: Broker = None,
    redis_url: RedisUrl = None,
    prefix: Prefix = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show services, topics, replicas and live models. The exit status is 1 if a service is down."""
    import asyncio

    import msgspec

    from panjue_agents.logs import silence_libraries
    from panjue_agents.report import describe, gather_report
    from panjue_agents.settings import load_settings

    silence_libraries()
    report = asyncio.run(gather_report(load_settings(broker=broker, redis_url=redis_url, prefix=prefix)))
    print(msgspec.json.encode(report).decode() if json else describe(report))
    raise typer.Exit(1 if report.faults else 0)
