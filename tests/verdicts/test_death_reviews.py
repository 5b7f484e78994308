# ruff: noqa: E501
"""What stands after a death sentence is reviewed."""

import panjue
from tests.verdicts.documents import HIGH, MIDDLE, SUPREME, assert_stands, document, listed, table

TRIAL = f"{MIDDLE}(2019)皖10刑初8805号刑事判决"
APPEAL = f"{HIGH}(2019)皖刑终8806号"
MURDER = "被告人陶某犯故意杀人罪，判处死刑，剥夺政治权利终身"
TWO_CHARGES = (
    f"{MURDER}；犯盗窃罪，判处有期徒刑二年，并处罚金三千元，决定执行死刑，剥夺政治权利终身，并处罚金三千元"
)
DRUGS = "被告人陶某、温某犯贩卖、运输毒品罪，均判处死刑，剥夺政治权利终身，并处没收个人全部财产"
REPRIEVED = "被告人陶某犯故意杀人罪，判处死刑，缓期二年执行，剥夺政治权利终身"
UPHELD = "驳回上诉，维持原判"


def tried(verdict):
    return f"{MIDDLE}审理黄山市人民检察院指控的本案，于2019年4月2日以(2019)皖10刑初8805号刑事判决，认定{verdict}。"


def review(verdict, disposition, names="陶某", *, on_appeal=f"刑事裁定，{UPHELD}", ruling=True):
    account = f"{tried(verdict)}宣判后，陶某提出上诉。{HIGH}经依法开庭审理，于2019年9月3日以(2019)皖刑终8806号{on_appeal}，并依法报请本院核准。本院依法组成合议庭，对本案进行了复核，现已复核终结。"
    return document(
        SUPREME,
        "",
        listed(names),
        account,
        disposition,
        ruling=ruling,
        closing="本裁定自宣告之日起发生法律效力。",
    )


def high_review(verdict, disposition, *, ruling=True):
    account = f"{tried(verdict)}本案在法定期限内没有上诉、抗诉。{MIDDLE}依法报送本院核准。本院依法进行了复核，现已复核终结。"
    return document(HIGH, "(2020)皖刑核8807号", listed("陶某"), account, disposition, ruling=ruling)


@table(
    approved=(review(MURDER, f"核准{APPEAL}维持第一审以故意杀人罪判处被告人陶某死刑，剥夺政治权利终身的刑事裁定。"), "陶某 故意杀人罪 death"),
    approved_in_short=(review(MURDER, f"核准{APPEAL}刑事裁定。"), "陶某 故意杀人罪 death"),
    two_charges=(review(TWO_CHARGES, f"核准{APPEAL}维持第一审对被告人陶某以故意杀人罪判处死刑，剥夺政治权利终身；以盗窃罪判处有期徒刑二年，并处罚金三千元，决定执行死刑，剥夺政治权利终身，并处罚金三千元的刑事裁定。"), "陶某 故意杀人罪+盗窃罪 death fine 3000"),
    two_people=(review(DRUGS, f"核准{APPEAL}维持第一审对被告人陶某、温某均以贩卖、运输毒品罪判处死刑，剥夺政治权利终身，并处没收个人全部财产的刑事裁定。", "陶某 温某"), "陶某 贩卖、运输毒品罪 death; 温某 贩卖、运输毒品罪 death"),
    charge_changed_on_appeal=(review(MURDER, f"核准{APPEAL}以抢劫罪判处被告人陶某死刑，剥夺政治权利终身的刑事判决。", on_appeal="刑事判决，撤销原判，认定陶某犯抢劫罪，判处死刑，剥夺政治权利终身"), "陶某 抢劫罪 death"),
    not_approved=(review(MURDER, f"一、不核准{APPEAL}维持第一审以故意杀人罪判处被告人陶某死刑，剥夺政治权利终身的刑事裁定；\n二、撤销{APPEAL}维持第一审以故意杀人罪判处被告人陶某死刑，剥夺政治权利终身的刑事裁定；\n三、发回{HIGH}重新审判。"), "陶某 remanded"),
    approval_refused=(review(MURDER, f"不予核准被告人陶某死刑，撤销原判，发回{MIDDLE}重新审判。"), "陶某 remanded"),
    one_of_two_changed=(review(DRUGS, f"一、核准{APPEAL}刑事裁定中维持第一审以贩卖、运输毒品罪判处被告人陶某死刑，剥夺政治权利终身的部分；\n二、撤销{APPEAL}刑事裁定和{TRIAL}中以贩卖、运输毒品罪判处被告人温某死刑，剥夺政治权利终身的部分；\n三、被告人温某犯贩卖、运输毒品罪，判处死刑，缓期二年执行，剥夺政治权利终身。", "陶某 温某", ruling=False), "陶某 贩卖、运输毒品罪 death; 温某 贩卖、运输毒品罪 death_reprieve"),
    one_of_two_sent_back=(review(DRUGS, f"一、核准{APPEAL}刑事裁定中以贩卖、运输毒品罪判处被告人陶某死刑的部分；\n二、不核准并撤销该裁定中以贩卖、运输毒品罪判处被告人温某死刑的部分，发回{HIGH}重新审判。", "陶某 温某"), "陶某 贩卖、运输毒品罪 death; 温某 remanded"),
    reprieve_approved=(high_review(REPRIEVED, f"核准{MIDDLE}(2019)皖10刑初8805号以故意杀人罪判处被告人陶某死刑，缓期二年执行，剥夺政治权利终身的刑事判决。"), "陶某 故意杀人罪 death_reprieve"),
    reprieve_changed=(high_review(REPRIEVED, f"一、撤销{TRIAL}；\n二、被告人陶某犯故意伤害罪，判处无期徒刑，剥夺政治权利终身。", ruling=False), "陶某 故意伤害罪 life"),
    agreed_and_passed_up=(high_review(MURDER, f"同意{MIDDLE}(2019)皖10刑初8805号以故意杀人罪判处被告人陶某死刑，剥夺政治权利终身的刑事判决。\n本裁定依法报请最高人民法院核准。"), "陶某 故意杀人罪 death"),
    earlier_sentence_merged=(review(MURDER, f"核准{APPEAL}维持第一审对被告人陶某以故意杀人罪判处死刑，与前犯盗窃罪所判处的有期徒刑十年并罚，决定执行死刑的刑事裁定。"), "陶某 故意杀人罪 death"),
)  # fmt: skip
def test_what_stands(text, expected):
    assert_stands(text, expected, "death_review")


def test_a_slip_in_a_restated_charge_is_read_or_goes_to_review():
    approval = f"核准{APPEAL}维持第一审对被告人陶某以故意杀人罪判处死刑；以盗窃判处有期徒刑二年，决定执行死刑的刑事裁定。"
    summary = panjue.summarize(review(TWO_CHARGES, approval))
    assert len(summary.defendants[0].charges) == 2 or summary.status == "needs_review"
