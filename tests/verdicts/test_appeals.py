# ruff: noqa: E501
"""What stands after an appeal or a protest."""

from tests.verdicts.documents import (
    APPEALED,
    BASIC,
    TRIAL,
    TRIAL_NUMBER,
    TRIED,
    appeal,
    assert_stands,
    listed,
    table,
)

ONE = "被告人陶某犯贷款诈骗罪，判处有期徒刑六年，并处罚金八万元。"
TWO_PEOPLE = (
    f"一、{ONE}二、被告人温某犯骗取贷款罪，判处有期徒刑二年，并处罚金三万元。三、责令退赔被害单位损失。"
)
TWO_CHARGES = "被告人陶某犯贷款诈骗罪，判处有期徒刑六年，并处罚金八万元；犯信用卡诈骗罪，判处有期徒刑二年，并处罚金二万元，决定执行有期徒刑七年，并处罚金十万元。"
TAO = "陶某 贷款诈骗罪 fixed_term 72 fine 80000"
WEN = "温某 骗取贷款罪 fixed_term 24 fine 30000"
BOTH = "陶某 温某"
UPHELD = "驳回上诉，维持原判。"
PROTESTED = "抗诉机关（原公诉机关）歙县人民检察院。\n" + listed("陶某", "原审被告人")


def upheld(account, names="陶某", **rest):
    return appeal("", UPHELD, names, account=account, ruling=True, **rest)


def later(recital, names="陶某"):
    """The trial's verdict is recited after the facts, not in the opening paragraph."""
    return upheld(
        f"{TRIED}。{APPEALED}\n原判认定，被告人虚构购销合同取得贷款。\n{recital}\n上诉人提出量刑过重，请求改判有期徒刑三年。",
        names,
    )


@table(
    found=(upheld(f"{TRIED}，认定{ONE}{APPEALED}"), TAO),
    charge_first=(upheld(f"{TRIED}，以贷款诈骗罪判处被告人陶某有期徒刑六年，并处罚金八万元。{APPEALED}"), TAO),
    name_then_charge_first=(upheld(f"{TRIED}，对被告人陶某以贷款诈骗罪判处有期徒刑六年，并处罚金八万元。{APPEALED}"), TAO),
    numbered=(appeal(TWO_PEOPLE, UPHELD, BOTH, ruling=True), f"{TAO}; {WEN}"),
    two_charges=(appeal(TWO_CHARGES, UPHELD, ruling=True), "陶某 贷款诈骗罪+信用卡诈骗罪 fixed_term 84 fine 100000"),
    after_the_facts=(later(f"原审法院依照《中华人民共和国刑法》第一百九十三条之规定，判决：{ONE}"), TAO),
    with_its_own_lead_in=(later(f"原审法院认为，指控成立，依照刑法有关规定，判决如下：\n{TWO_PEOPLE}", BOTH), f"{TAO}; {WEN}"),
    accordingly=(later("据此，原判以贷款诈骗罪，判处陶某有期徒刑六年，并处罚金八万元；以骗取贷款罪，判处温某有期徒刑二年，并处罚金三万元。", BOTH), f"{TAO}; {WEN}"),
    respectively=(later("原审法院以诈骗罪分别判处被告人陶某有期徒刑五年，并处罚金二万元；被告人温某有期徒刑三年，并处罚金一万元。", BOTH), "陶某 诈骗罪 fixed_term 60 fine 20000; 温某 诈骗罪 fixed_term 36 fine 10000"),
    two_charges_first=(later("原审法院以盗窃罪判处被告人陶某有期徒刑三年，以抢夺罪判处其有期徒刑二年，决定执行有期徒刑四年。"), "陶某 盗窃罪+抢夺罪 fixed_term 48"),
    no_sentence_recited=(upheld(f"{BASIC}审理歙县人民检察院指控原审被告人陶某犯贷款诈骗罪一案，作出{TRIAL_NUMBER}刑事判决。{APPEALED}", reasons="上诉人陶某的行为已构成贷款诈骗罪。原判定罪准确，量刑适当。"), "陶某 贷款诈骗罪"),
    alleged_otherwise=(upheld(f"{BASIC}审理歙县人民检察院指控原审被告人陶某犯集资诈骗罪、洗钱罪一案，作出{TRIAL_NUMBER}刑事判决，认定{ONE}{APPEALED}"), TAO),
    one_was_acquitted=(appeal(f"一、{ONE}二、被告人温某无罪。", UPHELD, BOTH, ruling=True), f"{TAO}; 温某 acquitted"),
    pleads_innocence=(later(f"原审判决：{ONE}\n辩护人请求撤销原判，宣告上诉人陶某无罪。"), TAO),
    accomplice_judged_before=(later(f"另查明，同案人祁某已被{BASIC}以诈骗罪判处有期徒刑九年。\n原审判决：{ONE}"), TAO),
    after_an_earlier_remand=(upheld(f"{BASIC}于2017年3月2日作出(2017)皖1021刑初8700号刑事判决，认定被告人陶某犯集资诈骗罪，判处有期徒刑十一年。陶某提出上诉，本院裁定撤销原判，发回重审。{TRIED}，认定{ONE}{APPEALED}"), TAO),
    appeal_withdrawn=(appeal(TWO_PEOPLE, f"准许上诉人陶某撤回上诉。\n{TRIAL}自本裁定送达之日起发生法律效力。", BOTH, ruling=True), f"{TAO}; {WEN}"),
    protest_withdrawn=(appeal(ONE, "准许黄山市人民检察院撤回抗诉。", parties=PROTESTED, ruling=True), TAO),
    acquittal_upheld=(appeal("被告人陶某无罪。", "驳回抗诉，维持原判。", parties=PROTESTED, ruling=True), "陶某 acquitted"),
    civil_part_changed=(appeal("一、被告人陶某犯故意伤害罪，判处有期徒刑一年；二、被告人陶某赔偿柳某二万元。", f"一、撤销{TRIAL}第二项；\n二、上诉人陶某赔偿柳某三万元。"), "陶某 故意伤害罪 fixed_term 12"),
    civil_part_sent_back=(appeal("一、被告人陶某犯故意伤害罪，判处有期徒刑一年；二、被告人陶某赔偿柳某二万元。", f"一、撤销{TRIAL}的附带民事部分；\n二、附带民事部分发回{BASIC}重新审判。", ruling=True), "陶某 故意伤害罪 fixed_term 12"),
    accusers_own_conviction=(upheld(f"{TRIED}。{APPEALED}\n原判查明，2008年1月2日，自诉人柳某因犯故意伤害罪被{BASIC}判处有期徒刑一年六个月。\n原审法院依照有关规定，判决：被告人陶某无罪。", parties="上诉人（原审自诉人）柳某，女。\n" + listed("陶某", "原审被告人")), "陶某 acquitted"),
    victims_own_conviction=(later(f"另查明，被害人柳某因犯盗窃罪被{BASIC}判处有期徒刑一年。\n原审判决：{ONE}"), TAO),
    unlisted_codefendant=(later(f"原审判决：一、被告人祁某犯集资诈骗罪，判处有期徒刑九年。二、{ONE}"), TAO),
    prosecutor_asks_for_more=(appeal("", "驳回抗诉，维持原判。", parties=PROTESTED, account=f"{TRIED}，认定{ONE}歙县人民检察院抗诉提出，应以集资诈骗罪判处陶某有期徒刑十二年。", ruling=True), TAO),
    appellant_wants_another_charge=(later(f"原审判决：{ONE}\n上诉人陶某认为应当以骗取贷款罪判处其有期徒刑三年。"), TAO),
    sentences_to_be_upheld_one_by_one=(appeal(TWO_PEOPLE, "一、准许上诉人陶某撤回上诉；\n二、驳回上诉人温某的上诉，维持原判。", BOTH, ruling=True), f"{TAO}; {WEN}"),
    request_to_quash_rejected=(appeal(ONE, "驳回上诉人陶某请求撤销原判、宣告无罪的上诉，维持原判。", ruling=True), TAO),
    only_restitution_changed=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}对陶某、温某的定罪量刑部分；\n二、撤销{TRIAL}对陶某、温某责令退赔的部分；\n三、责令陶某退赔四十万元。", BOTH), f"{TAO}; {WEN}"),
    company=(appeal("被告单位歙县青岚茶业有限公司犯骗取贷款罪，判处罚金五十万元。", UPHELD, parties="上诉单位（原审被告单位）歙县青岚茶业有限公司，住所地歙县。\n诉讼代表人柳某。", ruling=True), "歙县青岚茶业有限公司 骗取贷款罪 fine_only fine 500000"),
    death_sentence_passed_up=(appeal("被告人陶某犯故意杀人罪，判处死刑，缓期二年执行。", f"{UPHELD}\n根据有关规定，本裁定即为核准以故意杀人罪判处被告人陶某死刑，缓期二年执行的刑事裁定。", ruling=True), "陶某 故意杀人罪 death_reprieve"),
    accusers_conviction_in_evidence=(upheld(f"{TRIED}。{APPEALED}\n被告人陶某出示如下证据：1、派出所的报告。2、（2008）歙刑初字第88号刑事判决书，证实自诉人柳青青的行为构成故意伤害罪，被判处有期徒刑一年六个月。\n综上，依照有关规定，经审判委员会讨论决定，判决:被告人陶某无罪。", parties="上诉人（原审自诉人）柳青青，女。\n" + listed("陶某", "原审被告人")), "陶某 acquitted"),
    accusation_not_made_out=(upheld(f"{TRIED}。{APPEALED}\n原判认为，自诉人柳某控诉被告人陶某犯故意伤害罪的罪名不成立，不予支持。\n综上，依照有关规定，判决:被告人陶某无罪。", parties="上诉人（原审自诉人）柳某，女。\n" + listed("陶某", "原审被告人")), "陶某 acquitted"),
)  # fmt: skip
def test_the_recited_verdict_stands(text, expected):
    assert_stands(text, expected, "second_instance")


@table(
    item_by_number=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}第二、三项；\n二、撤销{TRIAL}第一项；\n三、上诉人陶某犯骗取贷款罪，判处有期徒刑三年，并处罚金四万元。", BOTH), f"陶某 骗取贷款罪 fixed_term 36 fine 40000; {WEN}"),
    item_with_quotation=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}第一项，即“{ONE}”\n二、撤销该判决第二项，即“被告人温某犯骗取贷款罪，判处有期徒刑二年，并处罚金三万元”；\n三、原审被告人温某无罪。", BOTH), f"{TAO}; 温某 acquitted"),
    items_in_brackets=(appeal(TWO_PEOPLE, f"（一）维持{TRIAL}第（二）、（三）项；（二）撤销第（一）项；（三）宣告上诉人陶某无罪。", BOTH), f"陶某 acquitted; {WEN}"),
    range_of_items=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}第一至二项；\n二、撤销{TRIAL}第三项；\n三、继续追缴违法所得。", BOTH), f"{TAO}; {WEN}"),
    sentence_only=(appeal(ONE, f"一、维持{TRIAL}对上诉人陶某的定罪部分；\n二、撤销{TRIAL}对上诉人陶某的量刑部分；\n三、上诉人陶某犯贷款诈骗罪，判处有期徒刑五年，并处罚金五万元。"), "陶某 贷款诈骗罪 fixed_term 60 fine 50000"),
    new_sentence_names_no_charge=(appeal(ONE, f"一、维持{TRIAL}的定罪部分，撤销其量刑部分；\n二、改判上诉人陶某有期徒刑三年，缓刑五年，并处罚金五万元。"), "陶某 贷款诈骗罪 fixed_term 36 probation 60 fine 50000"),
    fine_kept_term_changed=(appeal(ONE, f"一、维持{TRIAL}对陶某的定罪及罚金刑部分；\n二、撤销{TRIAL}对陶某的主刑部分；\n三、上诉人陶某犯贷款诈骗罪，判处有期徒刑五年。"), "陶某 贷款诈骗罪 fixed_term 60 fine 80000"),
    now_exempt=(appeal(ONE, f"一、撤销{TRIAL}；\n二、上诉人陶某犯骗取贷款罪，免予刑事处罚。"), "陶某 骗取贷款罪 exempt"),
    altered_in_one_item=(appeal(ONE, f"变更{TRIAL}为：上诉人陶某犯骗取贷款罪，判处有期徒刑二年。"), "陶某 骗取贷款罪 fixed_term 24"),
    charge_changed=(appeal(ONE, f"一、撤销{TRIAL}对陶某犯贷款诈骗罪的定罪及量刑；\n二、上诉人（原审被告人）陶某犯合同诈骗罪，判处有期徒刑四年，并处罚金二万元。"), "陶某 合同诈骗罪 fixed_term 48 fine 20000"),
    one_charge_quashed=(appeal(TWO_CHARGES, f"一、维持{TRIAL}中对陶某犯贷款诈骗罪的定罪量刑部分；\n二、撤销{TRIAL}中对陶某犯信用卡诈骗罪的定罪量刑及数罪并罚部分。"), TAO),
    one_charge_resentenced=(appeal(TWO_CHARGES, f"一、维持{TRIAL}对陶某犯贷款诈骗罪的定罪量刑及犯信用卡诈骗罪的定罪部分；\n二、撤销{TRIAL}对陶某犯信用卡诈骗罪的量刑及决定执行部分；\n三、上诉人陶某犯信用卡诈骗罪，判处有期徒刑一年，并处罚金二万元；与原判贷款诈骗罪判处的有期徒刑六年，并处罚金八万元并罚，决定执行有期徒刑六年六个月，并处罚金十万元。"), "陶某 贷款诈骗罪+信用卡诈骗罪 fixed_term 78 fine 100000"),
    one_charge_of_two_restated=(appeal(TWO_CHARGES, f"一、撤销{TRIAL}；\n二、上诉人陶某犯信用卡诈骗罪，判处有期徒刑二年，并处罚金二万元。"), "陶某 信用卡诈骗罪 fixed_term 24 fine 20000"),
    the_rest_upheld=(appeal(TWO_PEOPLE, f"一、撤销{TRIAL}对上诉人陶某的定罪量刑，维持其余部分；\n二、上诉人陶某无罪。", BOTH), f"陶某 acquitted; {WEN}"),
    other_not_mentioned=(appeal(TWO_PEOPLE, f"一、撤销{TRIAL}第一项；\n二、上诉人陶某无罪。", BOTH), f"陶某 acquitted; {WEN}"),
    quoted_and_acquitted=(appeal(ONE, f"一、撤销{TRIAL}，即：{ONE}\n二、上诉人（原审被告人）陶某无罪。"), "陶某 acquitted"),
    acquitted_in_one_sentence=(appeal(ONE, "撤销原判，改判上诉人陶某无罪。"), "陶某 acquitted"),
    acquittal_reversed=(appeal("被告人陶某无罪。", f"一、撤销{TRIAL}，即被告人陶某无罪；\n二、原审被告人陶某犯拒不执行判决、裁定罪，判处有期徒刑一年。", parties=PROTESTED), "陶某 拒不执行判决、裁定罪 fixed_term 12"),
    probation_removed=(appeal("被告人陶某犯诈骗罪，判处有期徒刑三年，缓刑四年。", f"一、撤销{TRIAL}对陶某的量刑部分；\n二、原审被告人陶某犯诈骗罪，判处有期徒刑三年。", parties=PROTESTED), "陶某 诈骗罪 fixed_term 36"),
    new_verdict_runs_on_from_a_quotation=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}第三项。\n二、撤销{TRIAL}第一、二项，即{ONE}被告人温某犯骗取贷款罪，判处有期徒刑二年，并处罚金三万元。\n上诉人陶某犯贷款诈骗罪，判处有期徒刑五年，并处罚金五万元。\n三、原审被告人温某犯骗取贷款罪，判处有期徒刑一年。", BOTH), "陶某 贷款诈骗罪 fixed_term 60 fine 50000; 温某 骗取贷款罪 fixed_term 12"),
    fine_becomes_confiscation=(appeal(ONE, f"一、维持{TRIAL}的定罪和主刑部分；\n二、撤销{TRIAL}的附加刑部分；\n三、上诉人陶某犯贷款诈骗罪，判处有期徒刑六年，并处没收财产八万元。"), "陶某 贷款诈骗罪 fixed_term 72"),
    charge_changed_by_resentencing=(appeal(ONE, f"撤销{TRIAL}，以骗取贷款罪改判上诉人陶某有期徒刑二年。"), "陶某 骗取贷款罪 fixed_term 24"),
    one_charge_acquitted=(appeal(TWO_CHARGES, f"一、撤销{TRIAL}；\n二、上诉人陶某犯贷款诈骗罪，判处有期徒刑六年，并处罚金八万元；\n三、原判认定陶某犯信用卡诈骗罪不能成立。"), TAO),
    charge_struck_from_an_item=(appeal(TWO_CHARGES, f"一、撤销{TRIAL}中被告人陶某犯信用卡诈骗罪，判处有期徒刑二年，并处罚金二万元及决定执行的部分；\n二、维持{TRIAL}的其余部分。"), TAO),
    two_acquitted_together=(appeal(TWO_PEOPLE, f"一、撤销{TRIAL}；\n二、上诉人陶某、原审被告人温某无罪。", BOTH), "陶某 acquitted; 温某 acquitted"),
    not_criminally_liable=(appeal(ONE, f"一、撤销{TRIAL}；\n二、上诉人陶某不负刑事责任。"), "陶某 acquitted"),
    criminal_part_quashed=(appeal("一、被告人陶某犯故意伤害罪，判处有期徒刑一年；二、被告人陶某赔偿柳某二万元。", f"一、维持{TRIAL}的民事部分；\n二、撤销{TRIAL}的刑事部分；\n三、上诉人陶某无罪。"), "陶某 acquitted"),
    quoted_charge_replaced=(appeal(ONE, f"撤销{TRIAL}“{ONE}”改判上诉人陶某犯骗取贷款罪，判处有期徒刑二年。"), "陶某 骗取贷款罪 fixed_term 24"),
    probation_granted=(appeal("被告人陶某犯诈骗罪，判处有期徒刑三年，并处罚金一万元。", f"一、维持{TRIAL}，即被告人陶某犯诈骗罪，判处有期徒刑三年，并处罚金一万元；\n二、对上诉人陶某宣告缓刑四年。"), "陶某 诈骗罪 fixed_term 36 probation 48 fine 10000"),
)  # fmt: skip
def test_a_verdict_is_changed(text, expected):
    assert_stands(text, expected, "second_instance")


@table(
    whole=(appeal(TWO_PEOPLE, f"一、撤销{TRIAL}；\n二、发回{BASIC}重新审判。", BOTH, ruling=True), "陶某 remanded; 温某 remanded"),
    in_short=(appeal(ONE, "撤销原判，发回重审。", ruling=True), "陶某 remanded"),
    with_quotation=(appeal(ONE, f"一、撤销{TRIAL}，即{ONE}\n二、本案发回原审法院重新审理。", ruling=True), "陶某 remanded"),
    nothing_recited=(appeal("", f"撤销{TRIAL}，发回{BASIC}重新审判。", account=f"{BASIC}审理原审被告人陶某犯贷款诈骗罪一案，作出{TRIAL_NUMBER}刑事判决。{APPEALED}", ruling=True), "陶某 remanded"),
    one_of_two_by_item=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}第二项；\n二、撤销{TRIAL}第一项，发回{BASIC}重新审判。", BOTH, ruling=True), f"陶某 remanded; {WEN}"),
    one_of_two_by_name=(appeal(TWO_PEOPLE, f"一、维持{TRIAL}对温某的定罪量刑；\n二、撤销{TRIAL}对陶某的定罪量刑；\n三、将陶某犯贷款诈骗罪部分发回{BASIC}重新审判。", BOTH, ruling=True), f"陶某 remanded; {WEN}"),
    withdrawal_refused=(appeal(ONE, f"一、不准许上诉人陶某撤回上诉；\n二、撤销{TRIAL}，发回重审。", ruling=True), "陶某 remanded"),
    appellant_died=(appeal(ONE, f"一、撤销{TRIAL}；\n二、本案终止审理。", ruling=True), "陶某 undecided"),
    prosecution_withdrawn=(appeal(ONE, f"一、准许歙县人民检察院撤回起诉；\n二、撤销{TRIAL}。", ruling=True), "陶某 undecided"),
    dismissal_upheld=(appeal("", "驳回上诉，维持原裁定。", parties="上诉人（原审自诉人）柳某，女。\n" + listed("陶某", "原审被告人"), account=f"{BASIC}审理自诉人柳某控诉被告人陶某犯侵占罪一案，作出{TRIAL_NUMBER}刑事裁定，驳回柳某的起诉。柳某不服，提出上诉。", ruling=True), "陶某 undecided"),
)  # fmt: skip
def test_no_verdict_is_left(text, expected):
    assert_stands(text, expected, "second_instance")
