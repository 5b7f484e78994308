import re

import pytest

from panjue.phrases.circumstances import add_circumstances
from panjue.pipeline import summarize_batch
from panjue.records import Defendant, Judgment, Summary
from panjue.shipped import load_model

ACT = "被告人岑望川于2019年3月5日，在某市某区，以虚构工程的方式骗取他人钱款。"
FOUND = [("time", "于2019年3月5日"), ("place", "在某市某区"), ("means", "以虚构工程的方式")]
ENDING = "判决如下：被告人岑望川犯诈骗罪，判处有期徒刑一年。"


def circumstances(account, reasoning="", outcomes=("convicted",), **fields):
    text = f"{account}\n本院认为，{reasoning}被告人的行为构成诈骗罪。{ENDING}"
    names = ("岑望川", "蒲见山")
    defendants = [
        Defendant(name=name, outcome=outcome) for name, outcome in zip(names, outcomes, strict=False)
    ]
    summary = Summary(id="a", status="ok", model="m", defendants=defendants, **fields)
    add_circumstances([text], [summary])
    for each in summary.circumstances:
        assert text[slice(*each.span)].replace("\u200b", "") == each.text
    return [(each.kind, each.text) for each in summary.circumstances]


def test_the_pipeline_adds_them_only_when_asked():
    opening = "某某县人民法院\n刑事判决书\n被告人岑望川，男，1980年1月2日出生。"
    text = f"{opening}\n经审理查明，{ACT}\n本院认为，构成诈骗罪。{ENDING}"
    judgments = [Judgment("empty", ""), Judgment("a", text)]
    empty, summary = summarize_batch(judgments, load_model(), circumstances=True)
    assert empty.circumstances == []
    assert [(each.kind, text[slice(*each.span)]) for each in summary.circumstances] == FOUND
    assert not summarize_batch(judgments, load_model())[1].circumstances


@pytest.mark.parametrize(
    ("account", "reasoning", "expected"),
    [
        (f"经审理查明：{ACT}", "", FOUND),
        (f"\u200b经审理查明：{ACT.replace('3月', chr(0x200B) + '3月')}", "", FOUND),
        (f"公诉机关指控：被告人岑望川于2018年1月1日行骗。经审理查明：{ACT}", "", FOUND),
        (f"经审理查明：{ACT}上述事实，有证人证言：被告人岑望川于2018年1月1日离家。", "", FOUND),
        (f"经审理查明：{ACT}被告人岑望川于2019年5月1日被抓获。", "", FOUND),
        (f"经审理查明：{ACT}2019年底，被告人岑望川怕被查，退回钱款。", "", FOUND),
        (f"经审理查明：被告人岑望川于2010年1月任某站站长。{ACT}", "", FOUND),
        (f"公诉机关指控：{ACT}", "公诉机关指控的事实清楚。", FOUND),
        (f"公诉机关指控：{ACT}经审理查明的事实与指控一致。", "", FOUND),
        (f"公诉机关指控：{ACT}经审理查明，公诉机关指控的事实清楚。", "", FOUND),
        (f"原判认定：{ACT}", "原判认定事实清楚。", FOUND),
        (f"公诉机关指控：{ACT}", "", []),
        (f"公诉机关指控：{ACT}经审理查明的事实与指控不一致。", "", []),
        (f"公诉机关指控：{ACT}", "指控的第一起事实清楚，指控的第二起证据不足。", []),
        (f"原审经审理查明：{ACT}", "原判认定的部分事实有误。", []),
    ],
)
def test_only_what_the_court_found_or_adopted(account, reasoning, expected):
    assert circumstances(account, reasoning) == expected


@pytest.mark.parametrize(
    "fields",
    [{"withheld": 1}, {"outcomes": ("acquitted",)}, {"outcomes": ()}, {"procedure": "sentence_change"}],
)
def test_none_where_nobody_is_convicted_or_anybody_is_withheld(fields):
    assert circumstances(f"经审理查明：{ACT}", **fields) == []


def test_the_acts_of_an_acquitted_defendant_are_left_out():
    account = f"经审理查明：被告人蒲见山于2018年1月1日收款。{ACT}"
    assert circumstances(account, outcomes=("convicted", "acquitted")) == FOUND


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("在平湖市梧桐路12号302室", ["在平湖市"]),
        ("在浙江省平湖市邬晓棠家中", ["在浙江省平湖市"]),
        ("在平湖市一网吧内", ["在平湖市一网吧内"]),
        ("在其办公室", ["在其办公室"]),
        ("在中山路8号", []),
        ("在被害人邬晓棠家中", []),
        ("在车某家中", []),
        ("采取威胁邬晓棠的手段", []),
        ("采取威胁高兴的手段", []),
        ("采取威胁他人的手段", ["采取威胁他人的手段"]),
        ("采用6222020000000000000转账的方式", []),
        ("采用拨打13800000000的方式", []),
        ("采用暴力、威胁手段", ["采用暴力、威胁手段"]),
        ("对被害人（于2001年2月3日离家）", []),
    ],
)
def test_no_address_name_or_number_is_published(clause, expected):
    assert [text for _, text in circumstances(f"经审理查明：被告人岑望川{clause}，骗取钱款。")] == expected


@pytest.mark.parametrize(
    "date",
    [
        "2019年3月5日21时30分许",
        "2018年底至2019年3月期间",
        "2015年9月中旬",
        "2011年春节前至2014年春节前",
        "2011年春节前几日",
        "二〇一九年三月五日",
        "同年6月的一天晚上",
    ],
)
def test_a_date_that_opens_a_sentence_is_read_whole(date):
    assert circumstances(f"经审理查明：1、{date}，被告人岑望川骗取钱款。") == [("time", date)]


def test_real_judgments_yield_no_long_number_or_street(shared):
    from panjue.reading.files import read_paths

    judgments = list(read_paths([shared / "corpus" / "train.jsonl"]))[::6]
    summaries = summarize_batch(judgments, load_model(), circumstances=True)
    found = [each for summary in summaries for each in summary.circumstances]
    assert {each.kind for each in found} == {"time", "place", "means"}
    for each in found:
        assert not re.search(r"\d{5}" if each.kind == "time" else r"\d|[街巷弄栋幢]", each.text)
