# ruff: noqa: E501
"""Rulings on a sentence being served give its charges, and no sentence."""

from tests.verdicts.documents import (
    APPEAL_NUMBER,
    BASIC,
    MIDDLE,
    TRIAL,
    TRIAL_NUMBER,
    assert_stands,
    document,
    table,
)

JUDGED = f"{BASIC}于2018年6月5日作出{TRIAL_NUMBER}刑事判决，"
FRAUD = JUDGED + "认定被告人陶某犯集资诈骗罪，判处有期徒刑十二年，并处罚金三十万元。"
ON_PROBATION = JUDGED + "以信用卡诈骗罪判处被告人陶某有期徒刑二年，缓刑三年。"
SHORTER = "对罪犯陶某减去有期徒刑七个月（刑期至2029年5月1日止）。"


def change(history, disposition=SHORTER, *, entry="", **rest):
    parties = f"罪犯陶某，男，1975年4月8日出生，汉族，现在安徽省某监狱服刑。{entry}"
    account = f"{history}判决生效后交付执行。执行机关提出建议，报送本院审理。现已审理终结。"
    return document(
        MIDDLE,
        "(2021)皖10刑更8808号",
        parties,
        account,
        disposition,
        ruling=True,
        closing="本裁定送达后即发生法律效力。",
        **rest,
    )


@table(
    commuted=(change(FRAUD), "陶某 集资诈骗罪"),
    charges_in_a_list=(change(JUDGED + "以罪犯陶某犯贷款诈骗罪、合同诈骗罪，数罪并罚，决定执行有期徒刑十五年。"), "陶某 贷款诈骗罪+合同诈骗罪"),
    charges_share_their_last_word=(change(JUDGED + "以抢劫、盗窃罪判处陶某有期徒刑十三年。"), "陶某 抢劫罪+盗窃罪"),
    no_name_in_the_recital=(change(JUDGED + "认定该犯犯非法吸收公众存款罪，判处有期徒刑八年。"), "陶某 非法吸收公众存款罪"),
    recited_in_the_entry=(change("", entry=f"因犯贷款诈骗罪于2018年6月5日被{BASIC}判处有期徒刑十一年。"), "陶某 贷款诈骗罪"),
    older_record_in_the_entry=(change(FRAUD, entry="曾因犯盗窃罪于2001年被判处有期徒刑一年。"), "陶某 集资诈骗罪"),
    changed_on_appeal=(change(f"{FRAUD}陶某提出上诉。本院于2018年9月3日作出{APPEAL_NUMBER}刑事判决，撤销原判，以非法吸收公众存款罪改判陶某有期徒刑八年。"), "陶某 非法吸收公众存款罪"),
    sentence_changed_on_appeal=(change(f"{FRAUD}陶某提出上诉。本院作出{APPEAL_NUMBER}刑事判决，维持定罪部分，撤销量刑部分，改判有期徒刑十年。"), "陶某 集资诈骗罪"),
    life_to_a_term=(change(JUDGED + "认定陶某犯运输毒品罪，判处无期徒刑。", "将罪犯陶某的刑罚减为有期徒刑二十二年，剥夺政治权利改为十年。"), "陶某 运输毒品罪"),
    reprieve_to_life=(change(JUDGED + "以故意杀人罪，判处被告人陶某死刑，缓期二年执行。", "将罪犯陶某死刑，缓期二年执行的刑罚减为无期徒刑。", reasons="罪犯陶某在死刑缓期执行期间没有故意犯罪。"), "陶某 故意杀人罪"),
    refused=(change(FRAUD, "对罪犯陶某不予减刑。"), "陶某 集资诈骗罪"),
    proposal_withdrawn=(change(FRAUD, "准许执行机关撤回对罪犯陶某的减刑建议。"), "陶某 集资诈骗罪"),
    commutation_revoked=(change(FRAUD, "撤销本院(2020)皖10刑更8700号对罪犯陶某减刑六个月的刑事裁定。"), "陶某 集资诈骗罪"),
    parole=(change(FRAUD, "对罪犯陶某予以假释（假释考验期自假释之日起至2023年1月1日止）。"), "陶某 集资诈骗罪"),
    parole_revoked=(change(FRAUD, "一、撤销本院(2020)皖10刑更8700号刑事裁定对罪犯陶某的假释；\n二、对罪犯陶某收监执行未执行完毕的刑罚。"), "陶某 集资诈骗罪"),
    probation_revoked=(change(ON_PROBATION, f"一、撤销{TRIAL}中对罪犯陶某宣告缓刑三年的执行部分；\n二、对罪犯陶某收监执行原判有期徒刑二年。"), "陶某 信用卡诈骗罪"),
    served_outside_prison=(change(FRAUD, "将罪犯陶某暂予监外执行。"), "陶某 集资诈骗罪"),
    earlier_parole_revoked=(change(JUDGED + "撤销(2006)黄刑执字第880号刑事裁定，以被告人陶某犯贷款诈骗罪，判处有期徒刑十五年；与原犯罪没有执行的刑期三年并罚，决定执行有期徒刑十七年。"), "陶某 贷款诈骗罪"),
)  # fmt: skip
def test_the_charges_being_served(text, expected):
    assert_stands(text, expected, "sentence_change")
