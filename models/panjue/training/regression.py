"""The gate's regression set: the invented judgments of regression.toml, filled in the same way each time."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from panjue.law.charges import official_charges
from panjue.records import Charge, Defendant, Label, LabelledJudgment, Outcome
from panjue.training.invented import invented_name

_FILLS = 60
# Most judgments are about a few charges, and so are most labels: a set of rare ones would miss their harm.
_COMMON_CHARGES = (
    *("盗窃罪", "危险驾驶罪", "故意伤害罪", "交通肇事罪", "诈骗罪"),
    *("贩卖毒品罪", "寻衅滋事罪", "抢劫罪", "受贿罪", "开设赌场罪"),
)


class _Case(Struct, forbid_unknown_fields=True):
    frame: str
    disposition: str
    stands: dict[str, list[str] | Outcome]
    account: str = ""
    form: str = "判决"


class _Cases(Struct):
    frames: dict[str, str]
    roles: dict[str, str]
    cases: list[_Case]


@cache
def regression_set() -> tuple[LabelledJudgment, ...]:
    data = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_Cases)
    random = Random("regression")
    official = [charge.name for charge in official_charges()]
    # The charges that stand take their own turns, so that none of the catalogue is only ever acquitted.
    standing, fallen = cycle(official), cycle(official)
    documents = []
    for number, case in enumerate(data.cases):
        catalogue = standing if ["x"] in case.stands.values() else fallen
        for fill in range(_FILLS):
            blanks = _blanks(random, catalogue if fill % 2 else None)
            documents.append(_filled(f"regression-{number}-{fill}", data, case, blanks))
    return tuple(documents)


def _blanks(random: Random, catalogue: Iterator[str] | None) -> dict[str, str]:
    by_surname: dict[str, str] = {}
    while len(by_surname) < 4:
        name = invented_name(random)
        by_surname[name[0]] = name
    common, other = random.sample(_COMMON_CHARGES, 2)
    first = next(catalogue) if catalogue else common
    return {
        **dict(zip(("a", "b", "c", "victim"), by_surname.values(), strict=True)),
        "firm": f"分宜县{random.choice(('远岫', '澄川', '栖霞', '望舒'))}建材有限公司",
        "x": first,
        "y": common if first == other else other,
    }


def _filled(id: str, data: _Cases, case: _Case, blanks: dict[str, str]) -> LabelledJudgment:
    parties, defendants = [], []
    for who, stands in case.stands.items():
        name = blanks[who]
        parties.append(
            f"被告单位{name}，住所地江西省分宜县。"
            if who == "firm"
            else f"{data.roles[case.frame]}{name}，男，1979年8月3日出生，汉族。"
        )
        if isinstance(stands, list):
            charges = [Charge(blanks[charge]) for charge in stands]
            defendants.append(Defendant(name=name, outcome="convicted", charges=charges))
        else:
            defendants.append(Defendant(name=name, outcome=stands))
    text = data.frames[case.frame].format(
        parties="\n".join(parties),
        first="被告人" + blanks["a"],
        account=case.account.format_map(blanks),
        disposition=case.disposition.format_map(blanks),
        form=case.form,
        **blanks,
    )
    return LabelledJudgment(id, text, Label(defendants=defendants))
