# ruff: noqa: E501
"""Earlier convictions are prior charges, also where their sentence is merged into this one."""

import panjue
from tests.verdicts.documents import BASIC, TRIAL, appeal, line, table, trial

EARLIER = f"{BASIC}(2016)皖1021刑初8600号刑事判决"
NOW = "被告人陶某犯诈骗罪，判处有期徒刑二年"
MERGED = f"{NOW}，并处罚金五千元；与前罪盗窃罪判处的有期徒刑一年，并处罚金二千元并罚，决定执行有期徒刑二年六个月，并处罚金七千元。"


def with_record(record, disposition=f"{NOW}。"):
    return trial(
        disposition,
        parties=f"公诉机关歙县人民检察院。\n被告人陶某，男，1975年4月8日出生。{record}因涉嫌犯合同诈骗罪于2018年1月5日被刑事拘留。",
    )


@table(
    only_suspected=(with_record(""), ("陶某 诈骗罪 fixed_term 24", set())),
    one=(with_record("2009年因犯抢劫罪被判处有期徒刑四年，2012年刑满释放。"), ("陶某 诈骗罪 fixed_term 24", {"抢劫罪"})),
    several=(with_record("曾因犯盗窃罪、抢夺罪，于2005年被判处有期徒刑三年；因犯信用卡诈骗罪于2011年被判处拘役五个月。"), ("陶某 诈骗罪 fixed_term 24", {"盗窃罪", "抢夺罪", "信用卡诈骗罪"})),
    same_charge_again=(with_record(f"2010年3月被{BASIC}以诈骗罪判处有期徒刑一年。"), ("陶某 诈骗罪 fixed_term 24", {"诈骗罪"})),
    police_penalties=(with_record("2010年因赌博被行政拘留十日；2012年因盗窃被劳动教养一年。"), ("陶某 诈骗罪 fixed_term 24", set())),
    not_prosecuted=(with_record("2015年因涉嫌犯盗窃罪被歙县人民检察院决定不起诉。"), ("陶某 诈骗罪 fixed_term 24", set())),
    probation_revoked_first=(trial(f"一、撤销{EARLIER}对被告人陶某犯盗窃罪判处有期徒刑一年，缓刑二年的缓刑部分；\n二、{MERGED}"), ("陶某 诈骗罪 fixed_term 30 fine 7000", {"盗窃罪"})),
    probation_revoked_midway=(trial(f"{NOW}；撤销{EARLIER}以盗窃罪判处被告人陶某有期徒刑一年，缓刑二年中的缓刑，数罪并罚，决定执行有期徒刑二年八个月。"), ("陶某 诈骗罪 fixed_term 32", {"盗窃罪"})),
    parole_revoked=(trial(f"一、撤销对被告人陶某的假释；\n二、{NOW}，连同原犯抢劫罪未执行完毕的有期徒刑一年四个月，决定执行有期徒刑三年。"), ("陶某 诈骗罪 fixed_term 36", {"抢劫罪"})),
    offence_found_later=(trial(f"{NOW}；原犯盗窃罪，判处有期徒刑三年，决定执行有期徒刑四年。"), ("陶某 诈骗罪 fixed_term 48", {"盗窃罪"})),
    earlier_charges_in_a_list=(trial(f"{NOW}，与其原因犯盗窃罪、抢夺罪被判处的有期徒刑五年并罚，决定执行有期徒刑六年。"), ("陶某 诈骗罪 fixed_term 72", {"盗窃罪", "抢夺罪"})),
    merged_and_upheld=(appeal(f"一、撤销{EARLIER}对被告人陶某宣告的缓刑；二、{MERGED}", "驳回上诉，维持原判。", ruling=True), ("陶某 诈骗罪 fixed_term 30 fine 7000", {"盗窃罪"})),
    acquitted_now=(with_record("2009年因犯抢劫罪被判处有期徒刑四年。", "被告人陶某无罪。"), ("陶某 acquitted", {"抢劫罪"})),
    total_after_a_full_stop=(trial(f"{NOW}。\n撤销{EARLIER}所宣告的缓刑，决定执行有期徒刑二年四个月，缓刑三年。"), ("陶某 诈骗罪 fixed_term 28 probation 36", set())),
    found_among_the_facts=(trial(f"{NOW}。", account=f"经审理查明，指控属实。另查明，被告人陶某因犯故意伤害罪于2013年11月5日被{BASIC}判处有期徒刑六个月。"), ("陶某 诈骗罪 fixed_term 24", {"故意伤害罪"})),
    merged_with_the_same_charge=(trial(f"一、撤销{EARLIER}对被告人陶某犯诈骗罪宣告缓刑三年的执行部分。\n二、{NOW}，加原犯诈骗罪所余刑期二年，决定执行有期徒刑三年。"), ("陶某 诈骗罪 fixed_term 36", {"诈骗罪"})),
    an_adults_old_record=(with_record("因犯故意伤害罪于2003年8月28日被判处有期徒刑六个月；因犯寻衅滋事罪于2005年被判处有期徒刑二年。"), ("陶某 诈骗罪 fixed_term 24", {"故意伤害罪", "寻衅滋事罪"})),
    this_case_is_no_prior=(appeal(f"{NOW}。", f"一、撤销{TRIAL}；\n二、上诉人陶某无罪。", parties=f"上诉人（原审被告人）陶某，男，1975年4月8日出生。2018年6月5日因犯诈骗罪被{BASIC}判处有期徒刑二年。"), ("陶某 acquitted", set())),
)  # fmt: skip
def test_prior_charges(text, expected):
    summary = panjue.summarize(text)
    (defendant,) = summary.defendants
    assert (line(defendant), {charge.name for charge in defendant.prior_charges}) == expected
    assert summary.status == "ok"


def test_a_record_belongs_to_the_person_whose_entry_gives_it():
    parties = "被告人陶某，男。\n被告人温某，男。2009年因犯抢劫罪被判处有期徒刑四年。"
    summary = panjue.summarize(trial("被告人陶某、温某犯赌博罪，各判处拘役三个月。", parties=parties))
    records = {each.name: [charge.name for charge in each.prior_charges] for each in summary.defendants}
    assert records == {"陶某": [], "温某": ["抢劫罪"]}
