"""Invented clauses, so that a model reads every charge in the catalogue and names that it has never seen."""

import re
from collections.abc import Iterator
from random import Random

from panjue.law.charges import official_charges, written_forms
from panjue.verdict.clauses import FIRST_PLACEHOLDER
from panjue.verdict.components import Mention

LISTED = chr(FIRST_PLACEHOLDER)

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范"
    "汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪"
)
_GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍建国红志文永林海金小春德云福成生宝忠荣东庆学新光辉良民"
    "龙飞鹏波斌峰亮健俊凯浩宇欣婷雪梅琳晓立正天家世长大水山友有义仁贵才富祥瑞兴发全安清和中子克一三战从主共再"
)
_SYLLABLES = "阿艾买卖提力尔克孜古丽吐逊热依木沙巴图扎西次仁吉布日哈拉呷尼玛卓洛桑乌兰其格"
_MASKS = ("某", "某某", "某甲", "某乙", "某丙", "某1", "某2", "某某1", "XX", "xx", "X", "×", "××", "**", "＊")
_PLACES = ("青禾", "云岭", "临溪市", "北川县", "江南", "某某", "上海", "广东省")
_TRADES = ("商贸", "建筑工程", "科技", "投资管理", "房地产开发", "医药", "物流", "食品", "进出口")
_BODIES = ("有限公司", "有限责任公司", "股份有限公司", "集团有限公司", "厂", "合作社", "中心")
_ROLES = ("被告人",) * 6 + ("上诉人", "原审被告人", "罪犯", "")
_LEADS = "将 对 给予 就 判令 宣告 确认 故 令 对于 现 其中 本院 认为 经 由 同时 和 及 依法 另 且 把 被 从 关于".split()  # noqa: SIM905
_TRAILS = "已 亦 的行为 系 还 又 仍 之行为 均 因 确 所 二人 其行为已 不 未".split()  # noqa: SIM905
_OPENINGS = ("",) * 8 + (
    "一、",
    "二、",
    "；",
    "；三、",
    "、",
    "（一）",
    "即",
    "认定",
    "以",
    "改判",
    "判决",
    "：",
)

# {n} is a role and a name, {m} the same in passing, {c} one or more charges.
# A clause stops where its penalty starts.
_FORMS = (
    *("{o}{n}犯{c}，判处",) * 5,
    *("{o}{n}犯{c}判处", "{o}{n}犯{c},判处", "{o}{n}犯{c}，", "{o}{n}犯{c}", "{o}{n}犯{c}，单处"),
    *(
        "{o}{n}、{n}犯{c}，各判处",
        "{o}{n}、{n}、{n}均犯{c}，分别判处",
        "{o}{n}构成{c}，判处",
        "{o}{n}{c}，判处",
    ),
    *("以{c}判处{n}", "；以{c}，判处{n}", "以{c}分别判处{n}、{n}", "对{n}以{c}判处", "；对{n}以{c}，判处"),
    *("；犯{c}，判处", "，犯{c}，判处", "；以{c}判处", "，以{c}判处其", "因犯{c}", "犯{c}", "因{c}"),
    *(
        "，与原犯{c}所判",
        "，与前罪{c}判处的",
        "，连同原判{c}的",
        "{o}{n}犯有{c}，判处",
        "{o}{n}因犯{c}，被判处",
    ),
    *(
        "；与{n}原犯{c}，判处",
        "{o}{n}因本案犯{c}，判处",
        "{o}对{n}涉嫌犯{c}一案进行审判",
        "{o}{n}犯{c}，{n}犯{c}",
    ),
    *(
        "以该犯犯{c}，判处",
        "{o}撤销对{n}所犯{c}的定罪量刑部分",
        "{n}因犯{c}被判处",
        "{n}，因犯{c}，被本院判处",
    ),
    *(
        "{o}{n}犯{c}，处",
        "以{c}判处{n}，",
        "以{c}改判{n}",
        "{o}维持对{n}{c}的定罪量刑及{c}的定罪部分",
        "{o}{n}犯{c}，改判",
    ),
    *(
        "{o}{n}犯{c}，{n}犯{c}，各判处",
        "{o}对{n}犯{c}判处",
        "{o}{n}犯{c}，在法定刑以下判处",
        "以{c}，对{n}判处",
    ),
    "{o}维持原判对{n}犯{c}的定罪部分；撤销对{n}的量刑部分",
    "{o}撤销原判第一项，即{n}犯{c}，判处",
    "{o}撤销原判中对{n}犯{c}的定罪量刑；二、{n}犯{c}，判处",
)
_FORMS_WITHOUT_CHARGE = (
    *("{o}{n}无罪", "{o}宣告{n}无罪", "{o}{n}、{n}无罪", "{o}{n}不负刑事责任", "；判处{n}", "，判处{n}"),
    *("，数罪并罚，决定执行", "，两罪并罚，决定执行", "，与前罪并罚，决定执行", "{o}{n}数罪并罚，决定执行"),
    *(
        "，{n}",
        "；{n}",
        "{o}改判{n}",
        "{o}对{n}决定执行",
        "{o}追缴{m}犯本罪的违法所得",
        "{o}{m}犯罪所得予以没收",
    ),
    *("{o}责令{m}退赔犯罪所得", "；{m}在缓刑考验期内再犯新罪", "{o}对{m}限制减刑", "{o}准许{m}撤回上诉"),
    *(
        "{o}犯罪所得予以追缴",
        "{o}供犯罪所用的财物予以没收",
        "{o}维持原判的定罪部分",
        "，与原判刑罚并罚，决定执行",
    ),
)
_FILLERS = {"o": _OPENINGS, "l": _LEADS, "t": _TRAILS}
_SLOT = re.compile(r"\{(.)\}")

TaggedClause = tuple[str, list[Mention]]


def invented_name(random: Random) -> str:
    """A person's name: plain, masked or transliterated."""
    style = random.random()
    if style < 0.08:
        parts = (
            "".join(random.choices(_SYLLABLES, k=random.randint(2, 4))) for _ in range(random.randint(1, 2))
        )
        return random.choice("··•.").join(parts)
    if style < 0.45:
        return random.choice(SURNAMES) + random.choice(_MASKS)
    return random.choice(SURNAMES) + "".join(random.choices(_GIVEN, k=random.choice((1, 2, 2))))


def invented_clauses(seed: int = 0) -> Iterator[TaggedClause]:
    random = Random(seed)
    forms = written_forms()
    official = [charge.name for charge in official_charges()]
    # Halves of two charges, joined: what marks a charge is its place in the clause, not the catalogue.
    unheard = [a[: random.randint(2, 4)].rstrip("、罪") + b[-random.randint(3, 5) :].lstrip("、") for a, b in (
        random.sample(official, 2) for _ in range(300)
    )]  # fmt: skip
    for charge in (*forms, *official * 4, *unheard):
        yield _filled(random.choice(_FORMS), charge, random)
    for charge in official:
        # Slips that courts make: the 罪 left off, and one 以 doing for two in 以以危险方法….
        yield _filled("{o}{n}犯{c}，判处", charge[:-1], random)
        if charge.startswith("以"):
            yield from (
                _filled(form, charge, random) for form in ("对{n}{c}判处", "；{c}判处", "{c}判处{n}") * 4
            )
    for form in _FORMS_WITHOUT_CHARGE * 30:
        yield _filled(form, "", random)


def _filled(form: str, charge: str, random: Random) -> TaggedClause:
    clause, mentions = "", []

    def add(before: str, written: str, kind: str) -> None:
        nonlocal clause
        start = len(clause + before)
        clause += before + written
        mentions.append(Mention(start, len(clause), "name" if kind == "n" else "charge"))

    for place, piece in enumerate(_SLOT.split(form)):
        if place % 2 == 0:
            clause += piece
        elif piece in _FILLERS:
            clause += random.choice(_FILLERS[piece])
        elif piece == "m":
            clause += random.choice(_ROLES) + LISTED
        elif piece == "n":
            add(*_defendant(random, with_role=not clause.endswith("、") or random.random() < 0.3), piece)
        else:
            add("", charge, piece)
            if charge.endswith("罪") and random.random() < 0.1:
                add(random.choice("、、、、和及"), random.choice(official_charges()).name, piece)
    return clause, mentions


def _defendant(random: Random, *, with_role: bool) -> tuple[str, str]:
    role = random.choice(_ROLES) if with_role else ""
    style = random.random()
    if style < 0.45:
        return role, LISTED
    if style < 0.5:
        # The party list has 王某 where the verdict has 王某某 or 王某甲.
        return role, LISTED + random.choice("某某甲乙1X×")
    if style < 0.58:
        name = random.choice(_PLACES) + "".join(random.choices(_GIVEN, k=2)) + random.choice(_TRADES)
        return "被告单位", random.choice((LISTED, name + random.choice(_BODIES)))
    return role, invented_name(random)
