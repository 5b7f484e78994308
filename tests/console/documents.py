"""Invented judgments."""

from importlib.resources import files

SAMPLE = (files("panjue_agents.console") / "static/sample.txt").read_text(encoding="utf-8")


def judgment(name, verdict, *, born="1984年6月12日", finding="", number=9001):
    return (
        f"浙江省桐乡市人民法院\n刑事判决书\n（2021）浙0483刑初{number}号\n公诉机关桐乡市人民检察院。\n"
        f"被告人{name}，男，{born}出生，汉族，无业。\n"
        "桐乡市人民检察院向本院提起公诉，本案现已审理终结。\n"
        f"本院认为，公诉机关的指控成立。{finding}依照《中华人民共和国刑法》之规定，判决如下：\n{verdict}\n"
        "如不服本判决，可在接到判决书的第二日起十日内提出上诉。\n审判员　俞望川\n二〇二一年五月十八日\n"
    )


def of_a_minor(name, verdict):
    finding = f"被告人{name}犯罪时已满十六周岁不满十八周岁，依法从轻处罚。"
    return judgment(name, verdict, born="2004年3月2日", finding=finding)


def unusual(name, charge, number=9001):
    """A verdict in a wording that the shipped model has not seen."""
    return judgment(name, f"兹以{charge}之名科处{name}有期徒刑二年，并处罚金五千元。", number=number)
