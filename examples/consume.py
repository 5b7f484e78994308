"""Keep a SQLite database of convictions current from panjue's summaries. See docs/consuming.md.

pip install confluent-kafka
python examples/consume.py --broker localhost:9092 convictions.db
"""

import argparse
import contextlib
import json
import sqlite3
import sys
import uuid
from pathlib import Path
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException

Summary = dict[str, Any]


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.executescript(Path(__file__).with_name("convictions.sql").read_text(encoding="utf-8"))
    return database


def apply(database: sqlite3.Connection, document_id: str, summary: Summary | None) -> None:
    """Replaces all that one document says, so a repeat changes nothing. None erases the document."""
    database.execute("DELETE FROM charges WHERE document = ?", [document_id])
    if summary is None:
        # The names go. That an earlier verdict fell must stay, or erasing an acquittal would convict again.
        database.execute("DELETE FROM reviews WHERE document = ? AND effect = 'upheld'", [document_id])
        database.execute("UPDATE reviews SET name = NULL, sure = 0 WHERE document = ?", [document_id])
        return
    if summary["schema"] != 1:
        sys.exit(f"Summary {document_id} has schema {summary['schema']}. Update this consumer.")
    database.execute("DELETE FROM reviews WHERE document = ?", [document_id])
    database.executemany(
        "INSERT INTO charges VALUES (:id, :status, :procedure, :court, :case_number, :decided_on, :final,"
        " :name, :masked, :birth_date, :charge, :penalty, :months, :probation_months, :fine_yuan)",
        charge_rows(summary),
    )
    database.executemany("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?)", review_rows(summary))


def charge_rows(summary: Summary) -> list[dict[str, Any]]:
    no_sentence = dict.fromkeys(["penalty", "months", "probation_months", "fine_yuan"])
    return [
        summary | defendant | (defendant["sentence"] or no_sentence) | {"charge": charge["name"]}
        for defendant in summary["defendants"]
        if defendant["outcome"] == "convicted"
        for charge in defendant["charges"]
    ]


def review_rows(summary: Summary) -> list[tuple[Any, ...]]:
    """A row without a name stands for somebody unnamed: withheld, or not read."""
    sure = summary["status"] == "ok"
    return [
        (summary["id"], summary["decided_on"], case["court"], case["case_number"], case["effect"], name, sure)
        for case in summary["reviews_cases"]
        for name in case["defendants"] + [None] * (summary["withheld"] > 0 or not case["defendants"])
    ]


def group_of(database: sqlite3.Connection) -> str:
    """Each database has a consumer group of its own, so a new file starts from the first summary."""
    with database:
        database.execute("INSERT OR IGNORE INTO consumer VALUES (1, ?)", [f"convictions-{uuid.uuid4()}"])
    return str(database.execute("SELECT group_id FROM consumer").fetchone()[0])


def follow(database: sqlite3.Connection, broker: str, topic: str, *, once: bool) -> None:
    consumer = Consumer(
        {
            "bootstrap.servers": broker,
            "group.id": group_of(database),
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
            "enable.partition.eof": once,
        }
    )
    finished: set[int | None] = set()
    with contextlib.closing(consumer):
        try:
            consumer.list_topics(timeout=10)
        except KafkaException:
            sys.exit(f"Kafka does not answer at {broker}. Check --broker.")
        consumer.subscribe([topic])
        while not (once and finished and len(finished) == len(consumer.assignment())):
            applied = False
            with database:
                for message in consumer.consume(500, timeout=0.5):
                    error, key, value = message.error(), message.key(), message.value()
                    if error and error.code() == KafkaError._PARTITION_EOF:
                        finished.add(message.partition())
                    elif error:
                        sys.exit(f"Cannot read {topic}: {error.str()}")
                    elif key is not None:
                        apply(database, key.decode(), None if value is None else json.loads(value))
                        applied = True
            # Only after SQLite has committed: a crash in between repeats summaries, and loses none.
            if applied:
                consumer.commit(asynchronous=False)


def main() -> None:
    parser = argparse.ArgumentParser(description="Keep a SQLite database of convictions current.")
    parser.add_argument("database", type=Path)
    parser.add_argument("--broker", default="localhost:9092")
    parser.add_argument("--topic", default="panjue.summaries")
    parser.add_argument("--once", action="store_true", help="stop at the end of the topic")
    arguments = parser.parse_args()
    with contextlib.closing(connect(arguments.database)) as database, contextlib.suppress(KeyboardInterrupt):
        follow(database, arguments.broker, arguments.topic, once=arguments.once)


if __name__ == "__main__":
    main()
