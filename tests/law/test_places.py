import csv

import pytest

from panjue.law.places import agreed_place, divisions_coded, divisions_named, narrow

NOWHERE = (None, None, None)


@pytest.mark.parametrize(
    ("office", "year", "place"),
    [
        ("浙江省平湖市人民法院", 2011, ("浙江", "嘉兴市", "平湖市")),
        ("平湖市人民检察院", None, ("浙江", "嘉兴市", "平湖市")),
        ("中华人民共和国云南省高级人民法院", None, ("云南", None, None)),
        ("北京市第一中级人民法院", None, ("北京", "北京市", None)),
        ("广西南宁市江南区人民法院", None, ("广西", "南宁市", "江南区")),
        ("延边州中级人民法院", None, ("吉林", "延边朝鲜族自治州", None)),
        ("马边县人民法院", None, ("四川", "乐山市", "马边彝族自治县")),
        ("湖北省仙桃市人民法院", 2016, ("湖北", None, "仙桃市")),
        # Names that start like a province's
        ("吉林市昌邑区人民法院", None, ("吉林", "吉林市", "昌邑区")),
        ("海南藏族自治州中级人民法院", None, ("青海", "海南藏族自治州", None)),
        ("河北区人民法院", None, ("天津", "天津市", "河北区")),
        # Shared names
        ("朝阳区人民法院", 2019, NOWHERE),
        ("长春市朝阳区人民法院", 2019, ("吉林", "长春市", "朝阳区")),
        ("江苏省鼓楼区人民法院", 2019, ("江苏", None, "鼓楼区")),
        # Renamed and moved
        ("郫县人民法院", 2018, ("四川", "成都市", "郫县")),
        ("襄樊市襄城区人民法院", 2009, ("湖北", "襄樊市", "襄城区")),
        ("简阳市人民法院", 2014, ("四川", "资阳市", "简阳市")),
        ("简阳市人民法院", 2019, ("四川", "成都市", "简阳市")),
        ("亳州市谯城区人民法院", None, ("安徽", "亳州市", "谯城区")),
        # Special courts
        ("沈阳经济技术开发区人民法院", None, ("辽宁", "沈阳市", None)),
        ("敦化林区基层法院", None, ("吉林", "延边朝鲜族自治州", None)),
        ("绥阳林区基层法院", None, ("黑龙江", None, None)),
        ("绥阳县人民法院", None, ("贵州", "遵义市", "绥阳县")),
        ("某某县人民法院", None, NOWHERE),
        ("", None, NOWHERE),
    ],
)
def test_an_office_lies_where_its_name_says(office, year, place):
    assert agreed_place(divisions_named(office), year) == place


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("浙0482", ("浙江", "嘉兴市", "平湖市")),
        ("浙04", ("浙江", "嘉兴市", None)),
        ("浙", ("浙江", None, None)),
        ("辽0191", ("辽宁", "沈阳市", None)),
        ("黑7514", ("黑龙江", None, None)),
        ("兵0101", ("新疆", None, None)),
        ("嘉", NOWHERE),
    ],
)
def test_a_case_number_code_gives_a_place(code, place):
    assert agreed_place(divisions_coded(code), 2019) == place


def test_a_hint_settles_a_shared_name_but_never_overrules_a_clear_one():
    assert agreed_place(narrow(divisions_named("朝阳区"), divisions_coded("吉01")), 2019).city == "长春市"
    assert agreed_place(narrow(divisions_named("平湖市"), divisions_coded("吉01")), 2019).province == "浙江"


def test_every_court_lies_in_the_province_of_its_high_court(shared):
    with (shared / "reference" / "courts.tsv").open(encoding="utf-8") as file:
        courts = [row for row in csv.DictReader(file, delimiter="\t") if row["high_court"]]
    misplaced = [
        row["name"]
        for row in courts
        if not row["high_court"].startswith(agreed_place(divisions_named(row["name"]), 2018).province or "?")
    ]
    assert len(courts) > 3000
    assert misplaced == []


def test_every_county_of_today_is_found_under_its_prefecture(shared):
    with (shared / "reference" / "divisions.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if (row["级别"], row["状态"]) == ("县级", "在用")]
    counties = [(row["二级行政区"], row["名称"]) for row in rows if row["二级行政区"] != "直辖"]
    assert len(counties) > 2000
    assert [each for each in counties if agreed_place(divisions_named("".join(each)), None)[1:] != each] == []
