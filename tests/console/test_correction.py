import msgspec
import pytest

import panjue
from panjue.errors import InputError
from panjue.records import Judgment, ReviewedCase
from panjue_agents.console.correction import Correction, correct
from tests.console.documents import SAMPLE, of_a_minor

WEN = {"was": 0, "name": "闻启舟", "outcome": "convicted", "charges": ["贷款诈骗罪"]}
QI = {"was": 1, "name": "祁晚棠", "outcome": "acquitted"}
TWO_YEARS = {"penalty": "fixed_term", "months": 24}


def corrected(text, *defendants, **fields):
    judgment = Judgment("a", text, meta={"title": "a title may hold a name"})
    (summary,) = panjue.summarize_many([judgment])
    fields = {"id": "a", "revision": "", "defendants": defendants, "reviews_cases": []} | fields
    return correct(judgment, summary, msgspec.convert(fields, Correction))


def earlier(*names):
    return [{"court": None, "case_number": "(2020)浙0483刑初1号", "effect": "changed", "defendants": names}]


def test_a_correction_is_completed_from_the_catalogue_and_becomes_the_label():
    summary, label = corrected(SAMPLE, WEN | {"charges": ["贷款诈骗罪", "盗窃罪"], "sentence": TWO_YEARS}, QI)
    kept, added = summary.defendants[0].charges
    assert (summary.status, summary.model, summary.defendants[0].birth_date) == (
        "ok",
        "reviewed",
        "1984-06-12",
    )
    assert SAMPLE[slice(*kept.span)] == "贷款诈骗罪"
    assert (added.article, added.span, added.confidence) == ("264", None, None)
    assert (label.defendants, label.case_number) == (summary.defendants, "(2021)浙0483刑初9001号")


def test_a_birth_date_does_not_pass_to_another_person():
    summary, _ = corrected(SAMPLE, WEN | {"name": "祁晚棠"}, reviews_cases=earlier("闻启舟"))
    assert summary.defendants[0].birth_date != "1984-06-12"
    assert summary.reviews_cases[0].defendants == ["祁晚棠"]


@pytest.mark.parametrize("born", ["1984-06-21", None])
def test_a_birth_date_can_be_corrected_or_removed(born):
    assert corrected(SAMPLE, WEN | {"birth_date": born}).summary.defendants[0].birth_date == born


def test_a_lighter_sentence_seals_a_minors_record():
    text = of_a_minor("岑小满", "被告人岑小满犯抢劫罪，判处有期徒刑六年。")
    minor = {"was": 0, "name": "岑小满", "outcome": "convicted", "charges": ["抢劫罪"]}
    assert corrected(text, minor | {"sentence": {"penalty": "fixed_term", "months": 72}}).summary.defendants
    summary, label = corrected(text, minor | {"sentence": TWO_YEARS}, reviews_cases=earlier("岑小满"))
    assert (summary.withheld, summary.meta, label) == (1, None, None)
    assert "岑小满" not in msgspec.json.encode(summary).decode()


def test_a_reviewer_can_seal_a_record():
    summary, label = corrected(SAMPLE, WEN, QI | {"sealed": True}, reviews_cases=earlier("闻启舟", "祁晚棠"))
    assert ([each.name for each in summary.defendants], summary.withheld, label) == (["闻启舟"], 1, None)
    assert summary.reviews_cases == [ReviewedCase(None, "(2020)浙0483刑初1号", "changed", ["闻启舟"])]


def test_a_commutation_that_states_no_charge_can_be_accepted():
    text = (
        "浙江省嘉兴市中级人民法院\n刑事裁定书\n（2021）浙04刑更9005号\n罪犯闻启舟，男，现在监狱服刑。\n"
        "本院认为，该犯确有悔改表现，裁定如下：\n对罪犯闻启舟减去有期徒刑六个月。\n"
    )
    (prisoner,) = corrected(text, WEN | {"charges": []}).summary.defendants
    assert (prisoner.outcome, prisoner.charges) == ("convicted", [])


def test_a_document_marked_not_criminal_convicts_nobody():
    summary, label = corrected(SAMPLE, WEN, criminal=False)
    assert (summary.status, summary.defendants, label) == ("not_criminal", [], None)


@pytest.mark.parametrize(
    ("defendants", "fields", "reason"),
    [
        ([], {}, "no_defendant"),
        ([WEN | {"name": "闻启州"}], {}, "name_not_in_text"),
        ([WEN | {"charges": []}], {}, "charges_and_outcome"),
        ([QI | {"charges": ["盗窃罪"]}], {}, "charges_and_outcome"),
        ([QI | {"sentence": TWO_YEARS}], {}, "charges_and_outcome"),
        ([WEN | {"charges": ["贷款诈骗"]}], {}, "unknown_charge"),
        ([WEN | {"charges": ["道窃罪"]}], {}, "unknown_charge"),
        ([WEN | {"sentence": {"penalty": "fixed_term"}}], {}, "bad_sentence"),
        ([WEN | {"sentence": {"penalty": "life", "months": 3}}], {}, "bad_sentence"),
        ([WEN | {"sentence": TWO_YEARS | {"fine_yuan": -1}}], {}, "bad_sentence"),
        ([WEN | {"was": 2}], {}, "bad_request"),
        ([WEN], {"reviews_cases": earlier("俞望川")}, "unknown_defendant"),
    ],
)
def test_a_slip_is_refused(defendants, fields, reason):
    with pytest.raises(InputError) as refusal:
        corrected(SAMPLE, *defendants, **fields)
    assert refusal.value.reason == reason
