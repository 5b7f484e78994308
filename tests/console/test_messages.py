"""The page has words, in both languages, for all that it shows."""

import json
import re
from importlib.resources import files
from typing import get_args

import pytest

from panjue import records
from panjue_agents.registry.operations import State

STATIC = files("panjue_agents.console") / "static"
MESSAGES = json.loads((STATIC / "messages.json").read_text(encoding="utf-8"))
CODES = {
    "status": records.Status,
    "procedure": records.Procedure,
    "outcome": records.Outcome,
    "penalty": records.Penalty,
    "kind": records.PartyKind,
    "sex": records.Sex,
    "effect": records.Effect,
    "reason": records.ReviewReason,
    "state": State,
}


@pytest.mark.parametrize("group", CODES)
def test_every_code_has_words(group):
    worded = {key.partition(".")[2] for key in MESSAGES if key.startswith(f"{group}.")}
    assert worded == set(get_args(CODES[group]))


def test_every_message_that_a_script_names_exists():
    scripts = "".join(
        path.read_text(encoding="utf-8") for path in STATIC.iterdir() if path.name.endswith(".js")
    )
    named = set(re.findall(r'\bt\("(\w+)"', scripts))
    assert named
    assert named <= set(MESSAGES)


def test_both_languages_take_the_same_values():
    for english, chinese in MESSAGES.values():
        assert sorted(re.findall(r"\{\d\}", english)) == sorted(re.findall(r"\{\d\}", chinese)), english
