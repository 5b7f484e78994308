# ruff: noqa: E501
"""Verdicts at first instance."""

from tests.verdicts.documents import assert_stands, listed, table, trial

FIRM = "歙县青岚茶业有限公司"
FIRM_AND_MANAGER = (
    f"公诉机关歙县人民检察院。\n被告单位{FIRM}，住所地歙县。\n诉讼代表人柳某，该公司会计。\n" + listed("陶某")
)
PRIVATE = "自诉人柳某，女，1970年1月2日出生。\n" + listed("陶某")
ACCUSED = "自诉人柳某以被告人陶某犯侵占罪，向本院提起控诉。本案现已审理终结。"
ALLEGED = "歙县人民检察院指控被告人陶某犯合同诈骗罪，向本院提起公诉，建议判处有期徒刑三年，并处罚金二万元。"


@table(
    loan_fraud=(trial("被告人陶某犯贷款诈骗罪，判处有期徒刑六年，并处罚金人民币八万元。"), "陶某 贷款诈骗罪 fixed_term 72 fine 80000"),
    loan_by_deceit=(trial("被告人陶某犯骗取贷款、票据承兑罪，判处有期徒刑二年，宣告缓刑三年，并处罚金四万元（已缴纳）。"), "陶某 骗取贷款、票据承兑罪 fixed_term 24 probation 36 fine 40000"),
    card_fraud=(trial("被告人陶某犯信用卡诈骗罪，单处罚金人民币三万元。"), "陶某 信用卡诈骗罪 fine_only fine 30000"),
    fundraising_fraud=(trial("一、被告人陶某犯集资诈骗罪（未遂），判处无期徒刑，剥夺政治权利终身，并处没收个人财产一百万元；\n二、继续追缴违法所得九百万元。"), "陶某 集资诈骗罪 life"),
    deposits=(trial("以非法吸收公众存款罪判处被告人陶某有期徒刑三年二个月，并处罚金十五万元。"), "陶某 非法吸收公众存款罪 fixed_term 38 fine 150000"),
    refusing_a_judgment=(trial("被告人陶某犯拒不执行判决、裁定罪，判处拘役五个月，缓刑十个月。"), "陶某 拒不执行判决、裁定罪 detention 5 probation 10"),
    refusing_a_ruling=(trial("被告人陶某犯拒不执行裁定罪，判处罚金一万元。"), "陶某 拒不执行裁定罪 fine_only fine 10000"),
    relending=(trial("被告人陶某犯高利转贷罪，判处管制一年，并处罚金六万元。"), "陶某 高利转贷罪 surveillance 12 fine 60000"),
    crime_inside_the_charge=(trial("被告人陶某犯帮助信息网络犯罪活动罪，判处有期徒刑七个月。"), "陶某 帮助信息网络犯罪活动罪 fixed_term 7"),
    verb_inside_the_charge=(trial("被告人陶某犯侵犯著作权罪，免于刑事处罚。"), "陶某 侵犯著作权罪 exempt"),
    attempt_inside_the_charge=(trial("被告人陶某犯诈骗（未遂）罪，判处有期徒刑九个月。"), "陶某 诈骗罪 fixed_term 9"),
    part_of_an_official_charge=(trial("被告人陶某2犯买卖国家机关证件罪，免除刑事处罚。", "陶某2"), "陶某2 买卖国家机关证件罪 exempt"),
    name_runs_into_the_verb=(trial("被告人简从犯掩饰、隐瞒犯罪所得、犯罪所得收益罪，判处拘役六个月。", "简从"), "简从 掩饰、隐瞒犯罪所得、犯罪所得收益罪 detention 6"),
    dotted_name=(trial("被告人阿不都·热依木江犯抢夺罪，判处有期徒刑两年。", "阿不都·热依木江"), "阿不都·热依木江 抢夺罪 fixed_term 24"),
    alias=(trial("被告人陶××（又名陶老三）犯赌博罪，判处拘役二个月。", "陶××"), "陶×× 赌博罪 detention 2"),
    no_role_word=(trial("陶某犯盗窃罪，判处有期徒刑八个月。"), "陶某 盗窃罪 fixed_term 8"),
    other_charge_than_alleged=(trial("被告人陶某犯骗取贷款罪，判处有期徒刑一年。", account=ALLEGED), "陶某 骗取贷款罪 fixed_term 12"),
    unusual_lead_in=(trial("被告人陶某犯票据诈骗罪，判处有期徒刑五年。").replace("判决如下", "现作出以下判决"), "陶某 票据诈骗罪 fixed_term 60"),
    statutes_appended=(trial("被告人陶某犯盗窃罪，判处拘役三个月。") + "\n附：第六十五条 被判处有期徒刑以上刑罚的犯罪分子，犯抢劫罪的，处十年以上有期徒刑，并处罚金五万元。", "陶某 盗窃罪 detention 3"),
    minor_victim=(trial("被告人陶某犯交通肇事罪，判处有期徒刑一年。", account="经审理查明，被告人陶某驾车撞倒被害人柳某（未成年人，时年15周岁）。"), "陶某 交通肇事罪 fixed_term 12"),
)  # fmt: skip
def test_one_charge(text, expected):
    assert_stands(text, expected, "first_instance")


@table(
    total=(trial("被告人陶某犯贷款诈骗罪，判处有期徒刑五年，并处罚金五万元；犯信用卡诈骗罪，判处有期徒刑二年，并处罚金二万元。数罪并罚，决定执行有期徒刑六年，并处罚金七万元。"), "陶某 贷款诈骗罪+信用卡诈骗罪 fixed_term 72 fine 70000"),
    sum_before_the_total=(trial("被告人陶某犯盗窃罪，判处有期徒刑三年；犯抢夺罪，判处有期徒刑二年；总和刑期五年，决定执行有期徒刑四年六个月。"), "陶某 盗窃罪+抢夺罪 fixed_term 54"),
    merged_in_other_words=(trial("被告人陶某犯盗窃罪，判处有期徒刑三年；犯抢夺罪，判处有期徒刑二年，合并执行有期徒刑四年。"), "陶某 盗窃罪+抢夺罪 fixed_term 48"),
    probation_on_the_total=(trial("被告人陶某犯骗取贷款罪，判处有期徒刑一年，并处罚金二万元；犯伪造公司印章罪，判处有期徒刑六个月，决定执行有期徒刑一年三个月，缓刑二年，并处罚金二万元。"), "陶某 骗取贷款罪+伪造公司印章罪 fixed_term 15 probation 24 fine 20000"),
    one_charge_exempt=(trial("被告人陶某犯受贿罪，判处有期徒刑三年，并处罚金二十万元；犯玩忽职守罪，免予刑事处罚；决定执行有期徒刑三年，并处罚金二十万元。"), "陶某 受贿罪+玩忽职守罪 fixed_term 36 fine 200000"),
    reprieve_as_the_total=(trial("被告人陶某犯抢劫罪，判处死刑，缓期二年执行；犯诈骗罪，判处有期徒刑四年，并处罚金六千元，决定执行死刑，缓期二年执行，并处罚金六千元。\n对被告人陶某限制减刑。"), "陶某 抢劫罪+诈骗罪 death_reprieve fine 6000"),
    two_people_one_clause=(trial("被告人陶某甲、陶某乙犯开设赌场罪，各判处有期徒刑十个月，各并处罚金8,000元。", "陶某甲 陶某乙"), "陶某甲 开设赌场罪 fixed_term 10 fine 8000; 陶某乙 开设赌场罪 fixed_term 10 fine 8000"),
    all_alike=(trial("被告人陶某、被告人温某、被告人祁某均犯赌博罪，均免予刑事处罚。", "陶某 温某 祁某"), "陶某 赌博罪 exempt; 温某 赌博罪 exempt; 祁某 赌博罪 exempt"),
    respectively_alike=(trial("被告人陶某、温某犯盗窃罪，分别判处拘役四个月，并处罚金二千元。", "陶某 温某"), "陶某 盗窃罪 detention 4 fine 2000; 温某 盗窃罪 detention 4 fine 2000"),
    respectively_in_turn=(trial("被告人陶某、温某犯盗窃罪，分别判处有期徒刑二年、有期徒刑一年。", "陶某 温某"), "陶某 盗窃罪 fixed_term 24; 温某 盗窃罪 fixed_term 12"),
    one_charge_then_each_name=(trial("以集资诈骗罪，判处被告人陶某有期徒刑十二年，并处罚金四十万元；判处被告人温某有期徒刑七年，并处罚金十万元。", "陶某 温某"), "陶某 集资诈骗罪 fixed_term 144 fine 400000; 温某 集资诈骗罪 fixed_term 84 fine 100000"),
    one_name_begins_another=(trial("一、被告人陶某犯诈骗罪，判处有期徒刑四年。\n二、被告人陶某某犯窝藏罪，判处拘役五个月。", "陶某 陶某某"), "陶某 诈骗罪 fixed_term 48; 陶某某 窝藏罪 detention 5"),
    namesakes=(trial("一、被告人陶某某犯诈骗罪，判处有期徒刑四年。\n二、被告人陶某某犯窝藏罪，判处拘役五个月。", parties="公诉机关歙县人民检察院。\n被告人陶某某，男，1970年1月2日出生。\n被告人陶某某，女，1981年3月4日出生。"), "陶某某 诈骗罪 fixed_term 48; 陶某某 窝藏罪 detention 5"),
    dates_of_the_term=(trial("一、被告人陶某犯诈骗罪，判处有期徒刑一年。\n（刑期从判决执行之日起计算，先行羁押一日折抵刑期一日，即自2020年9月1日起至2021年8月31日止。罚金限一个月内缴纳。）\n二、被告人温某犯诈骗罪，判处拘役六个月。\n三、责令被告人陶某、温某退赔被害人柳某五万元。", "陶某 温某"), "陶某 诈骗罪 fixed_term 12; 温某 诈骗罪 detention 6"),
    company=(trial(f"一、被告单位{FIRM}犯骗取贷款罪，判处罚金人民币五十万元；\n二、被告人陶某犯骗取贷款罪，判处有期徒刑三年，缓刑四年，并处罚金五万元。", parties=FIRM_AND_MANAGER), f"{FIRM} 骗取贷款罪 fine_only fine 500000; 陶某 骗取贷款罪 fixed_term 36 probation 48 fine 50000"),
    company_with_a_total=(trial(f"一、被告单位{FIRM}犯非法吸收公众存款罪，判处罚金三十万元；犯单位行贿罪，判处罚金十万元，决定执行罚金四十万元。\n二、被告人陶某无罪。", parties=FIRM_AND_MANAGER), f"{FIRM} 非法吸收公众存款罪+单位行贿罪 fine_only fine 400000; 陶某 acquitted"),
    tried_elsewhere=(trial("被告人陶某犯诈骗罪，判处有期徒刑二年。", account="经审理查明，被告人陶某伙同温某（另案处理）、祁某（已判刑）骗取钱款。同案犯祁某犯诈骗罪，已被判处有期徒刑五年。"), "陶某 诈骗罪 fixed_term 24"),
    civil_defendant=(trial("一、被告人陶某犯交通肇事罪，判处有期徒刑十个月。\n二、附带民事诉讼被告人温某赔偿附带民事诉讼原告人柳某八万元。", parties=f"公诉机关歙县人民检察院。\n附带民事诉讼原告人柳某，女。\n{listed('陶某')}\n附带民事诉讼被告人温某，男，系车主。"), "陶某 交通肇事罪 fixed_term 10"),
    accuser_in_a_counterclaim=(trial("一、被告人陶某犯故意伤害罪，判处拘役四个月；\n二、反诉被告人柳某无罪。", parties="自诉人（反诉被告人）柳某，女。\n被告人（反诉自诉人）陶某，男。"), "陶某 故意伤害罪 detention 4; 柳某 acquitted"),
)  # fmt: skip
def test_several_charges_or_people(text, expected):
    assert_stands(text, expected, "first_instance")


@table(
    acquitted=(trial("被告人陶某无罪。", account=ALLEGED), "陶某 acquitted"),
    declared_innocent=(trial("宣告被告人陶某、温某无罪。", "陶某 温某", account=ALLEGED), "陶某 acquitted; 温某 acquitted"),
    charge_not_made_out=(trial("公诉机关指控被告人陶某犯合同诈骗罪不能成立，被告人陶某无罪。", account=ALLEGED), "陶某 acquitted"),
    too_little_evidence=(trial("被告人陶某犯合同诈骗罪，证据不足，宣告无罪。", account=ALLEGED), "陶某 acquitted"),
    one_charge_not_made_out=(trial("一、被告人陶某犯骗取贷款罪，判处有期徒刑一年；\n二、被告人陶某不构成合同诈骗罪。", account=ALLEGED), "陶某 骗取贷款罪 fixed_term 12"),
    three_outcomes=(trial("一、被告人陶某犯放火罪，判处有期徒刑四年；\n二、被告人温某不负刑事责任；\n三、被告人祁某无罪。", "陶某 温某 祁某"), "陶某 放火罪 fixed_term 48; 温某 acquitted; 祁某 acquitted"),
    company_acquitted=(trial(f"被告单位{FIRM}、被告人陶某均无罪。", parties=FIRM_AND_MANAGER), f"{FIRM} acquitted; 陶某 acquitted"),
    prosecution_withdrawn=(trial("准许歙县人民检察院撤回对被告人陶某犯合同诈骗罪的起诉。", account=ALLEGED, ruling=True), "陶某 undecided"),
    withdrawn_in_short=(trial("准许公诉机关撤诉。", account=ALLEGED, ruling=True), "陶某 undecided"),
    suspended=(trial("本案中止审理。", account=ALLEGED, ruling=True), "陶某 undecided"),
    ended_by_death=(trial("被告人陶某犯合同诈骗罪一案终止审理。", account=ALLEGED, ruling=True), "陶某 undecided"),
    ended_for_one=(trial("一、被告人温某犯合同诈骗罪，判处有期徒刑二年；\n二、对被告人陶某终止审理。", "陶某 温某", account=ALLEGED), "温某 合同诈骗罪 fixed_term 24; 陶某 undecided"),
    private_conviction=(trial("被告人陶某犯侵占罪，判处拘役四个月。", parties=PRIVATE, account=ACCUSED), "陶某 侵占罪 detention 4"),
    private_acquittal=(trial("一、被告人陶某无罪；\n二、驳回自诉人柳某的诉讼请求。", parties=PRIVATE, account=ACCUSED), "陶某 acquitted"),
    private_withdrawal=(trial("准许自诉人柳某撤回自诉。", parties=PRIVATE, account=ACCUSED, ruling=True), "陶某 undecided"),
    treated_as_withdrawn=(trial("本案按自诉人柳某撤诉处理。", parties=PRIVATE, account=ACCUSED, ruling=True), "陶某 undecided"),
    private_dismissal=(trial("驳回自诉人柳某对被告人陶某犯侵占罪的控诉。", parties=PRIVATE, account=ACCUSED, ruling=True), "陶某 undecided"),
    not_accepted=(trial("对自诉人柳某的起诉，本院不予受理。", parties=PRIVATE, account=ACCUSED, ruling=True), "陶某 undecided"),
)  # fmt: skip
def test_people_who_are_not_convicted(text, expected):
    assert_stands(text, expected, "first_instance")
