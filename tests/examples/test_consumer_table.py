"""What the example consumer's database says, whatever the order in which summaries arrive."""

from itertools import permutations

import msgspec
import pytest

from examples.consume import apply, connect
from panjue.records import Charge, Defendant, ReviewedCase, Summary

COURT, NUMBER = "浙江省桐乡市人民法院", "(2013)嘉桐刑初字第901号"
WEN, QI = "闻启舟", "祁晚棠"


def summary(id, convicted, reviews=(), **fields):
    defendants = [
        Defendant(name=name, outcome="convicted", charges=[Charge(charge)])
        for name, charge in convicted.items()
    ]
    fields = {"status": "ok", "court": "嘉兴市中级人民法院", "case_number": f"(2014){id}字第1号"} | fields
    record = Summary(id=id, model="crf", defendants=defendants, reviews_cases=list(reviews), **fields)
    return msgspec.json.decode(msgspec.json.encode(record))


def review(effect, *names, court=COURT, number=NUMBER):
    return ReviewedCase(court, number, effect, list(names))


def convictions(database):
    return sorted(database.execute("SELECT document, name, charge FROM convictions"))


FIRST = summary("first", {WEN: "诈骗罪", QI: "诈骗罪"}, court=COURT, case_number=NUMBER)
WEN_FIRST, QI_FIRST = ("first", WEN, "诈骗罪"), ("first", QI, "诈骗罪")
UPHELD = summary("appeal", {WEN: "诈骗罪"}, [review("upheld", WEN)], decided_on="2014-01-01")
ACQUITTED = summary("appeal", {}, [review("quashed", QI)])

LATER_DECISIONS = {
    "none": ([], [QI_FIRST, WEN_FIRST]),
    "upheld counts once": ([UPHELD], [("appeal", WEN, "诈骗罪"), QI_FIRST]),
    "one acquitted": ([ACQUITTED], [WEN_FIRST]),
    "changed": (
        [summary("appeal", {WEN: "侵占罪"}, [review("changed", WEN), review("quashed", QI)])],
        [("appeal", WEN, "侵占罪")],
    ),
    "court without its province": (
        [summary("appeal", {}, [review("quashed", QI, court="桐乡市人民法院")])],
        [WEN_FIRST],
    ),
    "same number at another court": (
        [summary("appeal", {}, [review("quashed", QI, court="桐庐县人民法院")])],
        [QI_FIRST, WEN_FIRST],
    ),
    "court unknown": ([summary("appeal", {}, [review("quashed", QI, court=None)])], [WEN_FIRST]),
    "number unknown": ([summary("appeal", {}, [review("quashed", QI, number=None)])], [WEN_FIRST]),
    "name masked on appeal": ([summary("appeal", {}, [review("quashed", "祁某")])], []),
    "sealed on appeal": ([summary("appeal", {}, [review("changed")], withheld=1)], []),
    "appeal needs review": (
        [summary("appeal", {QI: "侵占罪"}, [review("changed", QI)], status="needs_review")],
        [WEN_FIRST],
    ),
    "retrial names only the first verdict": (
        [UPHELD, summary("retrial", {}, [review("quashed", WEN)], decided_on="2016-01-01")],
        [QI_FIRST],
    ),
}


@pytest.mark.parametrize(("later", "expected"), LATER_DECISIONS.values(), ids=LATER_DECISIONS)
def test_what_stands_is_the_same_in_any_order_and_with_repeats(later, expected):
    for order in permutations([FIRST, *later]):
        database = connect(":memory:")
        for message in (*order, order[0]):
            apply(database, message["id"], message)
        assert convictions(database) == sorted(expected)


def test_a_corrected_summary_replaces_the_old_one():
    database = connect(":memory:")
    for message in (FIRST, ACQUITTED, summary("appeal", {})):
        apply(database, message["id"], message)
    assert convictions(database) == [QI_FIRST, WEN_FIRST]


def test_erasing_an_acquittal_does_not_bring_the_conviction_back():
    database = connect(":memory:")
    apply(database, "appeal", ACQUITTED)
    apply(database, "appeal", None)
    assert QI not in "".join(database.iterdump())
    apply(database, "first", FIRST)
    assert QI_FIRST not in convictions(database)


def test_an_erased_name_leaves_the_file(tmp_path):
    path = tmp_path / "convictions.db"
    database = connect(path)
    with database:
        apply(database, "first", FIRST)
    assert WEN.encode() in path.read_bytes()
    with database:
        apply(database, "first", None)
    assert WEN.encode() not in path.read_bytes()
