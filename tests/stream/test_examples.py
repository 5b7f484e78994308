"""The example producer and consumer, and Compose's commands, as plain processes on real Kafka."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import jsonschema
import yaml

from tests.console.documents import SAMPLE, judgment
from tests.console.driving import Console
from tests.stream.harness import wait_for

ROOT = Path(__file__).parents[2]
APPEAL = """浙江省嘉兴市中级人民法院
刑事裁定书
（2021）浙04刑终9002号
原公诉机关桐乡市人民检察院。
上诉人（原审被告人）闻启舟，男，1984年6月12日出生。
桐乡市人民法院审理桐乡市人民检察院指控原审被告人闻启舟犯贷款诈骗罪、信用卡诈骗罪一案，于2021年5月18日作出（2021）浙0483刑初9001号刑事判决。闻启舟不服，提出上诉。
本院认为，原判事实不清，裁定如下：
一、撤销桐乡市人民法院（2021）浙0483刑初9001号刑事判决；
二、发回桐乡市人民法院重新审判。
本裁定为终审裁定。
审判长　俞望川
二〇二一年八月二日
"""


def test_files_become_a_table_that_follows_appeals_and_erasures(stream, tmp_path):
    def example(name, topic, *arguments):
        options = ["--broker", stream.broker, "--topic", stream.topic(topic)]
        subprocess.run(
            [sys.executable, ROOT / "examples" / name, *options, *arguments], check=True, timeout=120
        )

    def produce(**texts):
        for id, text in texts.items():
            (tmp_path / f"{id}.txt").write_text(text, encoding="utf-8")
        example("produce.py", "judgments", *(tmp_path / f"{id}.txt" for id in texts))

    def convictions():
        stream.drain()
        example("consume.py", "summaries", "--once", tmp_path / "convictions.db")
        with closing(sqlite3.connect(tmp_path / "convictions.db")) as database:
            return set(database.execute("SELECT name, charge FROM convictions"))

    stream.start("worker").ready()
    theft = judgment("岑远帆", "被告人岑远帆犯盗窃罪，判处拘役三个月。", number=9003)
    doubtful = judgment("岑远航", "被告人岑远航犯虚构星辰罪，判处拘役三个月。", number=9004)
    produce(first=SAMPLE, theft=theft, doubtful=doubtful)
    assert convictions() == {("闻启舟", "贷款诈骗罪"), ("闻启舟", "信用卡诈骗罪"), ("岑远帆", "盗窃罪")}

    produce(appeal=APPEAL, first=SAMPLE)
    stream.send("judgments", [("theft", None), ("bad", b"{")])
    assert convictions() == set()

    for topic in ("summaries", "review", "rejected", "decisions"):
        schema = json.loads((ROOT / f"docs/schemas/{topic}.json").read_text(encoding="utf-8"))
        values = [value for _, value in stream.read(topic) if value is not None]
        assert values
        for value in values:
            jsonschema.validate(value, schema)


def test_the_consumer_gives_up_where_no_broker_answers(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        broker = f"127.0.0.1:{closed.getsockname()[1]}"
        command = [sys.executable, ROOT / "examples/consume.py", "--broker", broker, "--once", "a.db"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Check --broker" in done.stderr) == (1, True)


def test_composes_commands_pass_their_own_health_checks(stream):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    ours = [service for service in services.values() if "build" in service]
    assert len(ours) == 3
    token = "an-invented-token-for-tests"
    running = [stream.start(*service["command"], PANJUE_CONSOLE_TOKEN=token) for service in ours]
    for service, process in zip(ours, running, strict=True):
        _, _, *arguments, script = service["healthcheck"]["test"]
        script = script.replace(
            f":{service['environment']['PANJUE_WEB_PORT']}/", f":{Console(process).port}/"
        )
        assert script != service["healthcheck"]["test"][-1]
        check = [sys.executable, *arguments, script]
        env = os.environ | {"no_proxy": "127.0.0.1"}
        wait_for(
            lambda check=check, env=env: subprocess.run(check, env=env, capture_output=True).returncode == 0
        )
