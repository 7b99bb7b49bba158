"""The acceptance cases for wording, as far as they depend on the text alone."""

import json
from pathlib import Path

import pytest

from bot.language import read_text
from bot.language.requests import Request
from tests.posts import ON_THE_LIST, SENT, TO_THE_BOT

ROWS = (Path(__file__).parents[1] / "cases" / "wording.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [case for case in map(json.loads, ROWS) if "subject" not in case and "stranger" not in case.get("from", "")]


def as_rolled(request):
    return {
        "traits": [trait.name for trait in request.traits],
        "dice": request.dice,
        "difficulty": request.difficulty or 6,
        "willpower": request.willpower == "before",
        "label": request.label,
        "hidden": bool(request.hidden),
    }


@pytest.mark.parametrize("case", CASES, ids=[case["text"][:60] for case in CASES])
def test_a_case_is_rolled_only_as_it_says(case):
    context = ON_THE_LIST if case.get("via") == "list" else TO_THE_BOT
    reading = read_text(case["text"], SENT["@storyteller"] if case.get("from", "").startswith("st@") else context)
    requests = [item for item in reading.items if isinstance(item, Request)]
    if reading.problems or not all(request.dice for request in requests):
        action = "ask"
    else:
        action = "roll" if requests else "command" if reading.items else "ask" if context.private else "ignore"
    assert action in case["action"]
    rolls = [as_rolled(request) for request in requests for _ in range(request.repeat) if action == "roll"]
    wanted = case.get("want", [])
    assert [{key: roll[key] for key in want} for roll, want in zip(rolls, wanted, strict=True)] == wanted
