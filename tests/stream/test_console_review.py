"""Reviewing through the console's API, on real Kafka and Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.console.documents import SAMPLE, judgment, of_a_minor
from tests.console.driving import Console, chromium, visit
from tests.stream.harness import Stream, wait_for

DOUBTFUL = judgment("闻启舟", "被告人闻启舟犯虚构星辰罪，判处有期徒刑一年。")
HEAVY_MINOR = of_a_minor("岑小满", "被告人岑小满犯虚构星辰罪，判处有期徒刑六年。")


@pytest.fixture(scope="module")
def desk(services, tmp_path_factory):
    """A worker and two consoles. Each test has documents of its own."""
    stream = Stream(services, tmp_path_factory.mktemp("desk"))
    try:
        worker, *consoles = (stream.start(command) for command in ("worker", "console", "console"))
        stream.consoles = [Console(process) for process in consoles]
        worker.ready()
        wait_for(lambda: all(console.call("review")[0] == 200 for console in stream.consoles))
        yield stream
    finally:
        stream.close()


def crawl(desk, id, text):
    desk.send("judgments", [(id, {"id": id, "text": text})])
    desk.drain()


def queued(desk):
    return {item["id"] for item in desk.consoles[0].call("review")[1]["items"]}


def correction(desk, id, name="闻启舟", months=12):
    status, item = desk.consoles[0].call("review/item", id=id)
    assert status == 200, item
    defendant = {"was": 0, "name": name, "outcome": "convicted", "charges": ["盗窃罪"]}
    defendant["sentence"] = {"penalty": "fixed_term", "months": months}
    return {"id": id, "revision": item["revision"], "defendants": [defendant], "reviews_cases": []}


def test_a_correction_outlives_a_new_crawl_and_a_replay_with_another_model(desk):
    crawl(desk, "lasting", DOUBTFUL)
    status, saved = desk.consoles[0].call("review/item", correction(desk, "lasting"))
    assert (status, saved["status"]) == (200, "ok")
    assert desk.table("labels")["lasting"]["label"]["defendants"] == saved["defendants"]
    crawl(desk, "lasting", DOUBTFUL)
    desk.run("replay", PANJUE_MODEL="memm")
    assert [summary for id, summary in desk.read("summaries") if id == "lasting"][-3:] == [saved] * 3
    assert "lasting" not in queued(desk)


def test_of_reviewers_on_two_consoles_exactly_one_saves(desk):
    crawl(desk, "contested", DOUBTFUL)
    attempts = [(desk.consoles[n % 2], correction(desk, "contested", months=12 + n)) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda attempt: attempt[0].call("review/item", attempt[1]), attempts))
    assert sorted(status for status, _ in answers) == [200, 409, 409, 409]
    (winner,) = (answer for status, answer in answers if status == 200)
    assert desk.table("summaries")["contested"] == winner


def test_a_review_of_an_older_text_is_refused_but_a_repeat_is_no_change(desk):
    crawl(desk, "amended", DOUBTFUL)
    stale = correction(desk, "amended")
    crawl(desk, "amended", DOUBTFUL)
    assert correction(desk, "amended") == stale
    crawl(desk, "amended", DOUBTFUL.replace("一年", "二年"))
    assert desk.consoles[0].call("review/item", stale)[1]["reason"] == "conflict"


def test_a_disputed_summary_can_be_corrected_and_corrected_again(desk):
    console, document = desk.consoles[0], {"id": "disputed", "text": SAMPLE}
    crawl(desk, "disputed", SAMPLE)
    assert "disputed" not in queued(desk)
    console.call("review", document)
    first = correction(desk, "disputed")
    assert console.call("review/item", first)[0] == 200
    console.call("review", document)
    assert console.call("review/item", first)[1]["reason"] == "conflict"
    assert console.call("review/item", correction(desk, "disputed", months=30))[0] == 200
    assert desk.table("summaries")["disputed"]["defendants"][0]["sentence"]["months"] == 30


def test_in_the_page_a_file_is_disputed_accepted_reopened_and_lost_to_another_reviewer(desk, tmp_path):
    console, text = desk.consoles[0], SAMPLE.replace("9001", "9009")
    crawl(desk, "filed", text)
    (tmp_path / "crawled.csv").write_text(f'id,text\nfiled,"{text}"', encoding="utf-8")
    with chromium() as browser, visit(browser, console.url) as page:
        page.locator("[type=file]").set_input_files(tmp_path / "crawled.csv")
        page.get_by_role("button", name="Send to review").click()
        expect(page.get_by_role("status")).to_contain_text("in the review queue")
        page.get_by_role("link", name="Review").click()
        page.get_by_role("button", name="9009").click()
        expect(page.locator("form h2")).to_contain_text("9009")
        assert page.locator("#catalogue option[value=贷款诈骗罪]").count() == 1
        page.get_by_role("button", name="Accept").click()
        page.get_by_role("button", name="Correct it again").click()
        expect(page.locator("form h2")).to_contain_text("9009")
        assert desk.table("summaries")["filed"]["model"] == "reviewed"

        page.get_by_label("Months").first.fill("60")
        _, theirs = desk.consoles[1].call("review/item", correction(desk, "filed"))
        page.get_by_role("button", name="Save correction").click()
        expect(page.get_by_role("alert")).to_contain_text("left the queue")
    assert desk.table("summaries")["filed"] == theirs


def test_an_erased_document_leaves_the_queue_and_cannot_come_back(desk):
    console = desk.consoles[0]
    crawl(desk, "erased", DOUBTFUL)
    opened = correction(desk, "erased")
    desk.send("judgments", [("erased", None)])
    desk.drain()
    assert console.call("review/item", opened)[1]["reason"] == "gone"
    assert console.call("review", {"id": "erased", "text": DOUBTFUL})[1]["reason"] == "erased"
    assert "erased" not in queued(desk)
    assert not any("erased" in desk.table(topic) for topic in ("summaries", "review", "labels"))


def test_a_sealed_record_is_in_no_queue(desk):
    console, text = desk.consoles[0], HEAVY_MINOR.replace("六年", "一年")
    crawl(desk, "sealed", text)
    assert desk.table("summaries")["sealed"]["status"] == "needs_review"
    assert "sealed" not in queued(desk)
    assert console.call("review")[1]["withheld"] == 1
    assert console.call("review/item", id="sealed")[0] == 409
    assert console.call("review", {"id": "sealed", "text": text})[1]["reason"] == "sealed"


def test_a_correction_that_seals_publishes_no_name_and_no_label(desk):
    console = desk.consoles[0]
    crawl(desk, "lighter", HEAVY_MINOR)
    assert console.call("review/item", correction(desk, "lighter", "岑小满", months=48))[0] == 200
    crawl(desk, "lighter", HEAVY_MINOR)
    summary = desk.table("summaries")["lighter"]
    assert (summary["withheld"], summary["defendants"]) == (1, [])
    assert not any("lighter" in desk.table(topic) for topic in ("review", "labels"))
    assert console.call("review", {"id": "lighter", "text": HEAVY_MINOR})[1]["reason"] == "sealed"
    assert "岑小满" not in console.process.log.read_text()


def test_nothing_is_saved_while_redis_is_down(desk):
    crawl(desk, "patient", DOUBTFUL)
    opened = correction(desk, "patient")
    desk.services.redis.stop()
    try:
        status, answer = desk.consoles[0].call("review/item", opened)
    finally:
        desk.services.redis.start()
    assert (status, "Redis" in answer["detail"], "patient" in queued(desk)) == (503, True, True)
    assert desk.consoles[0].call("review/item", opened)[0] == 200
