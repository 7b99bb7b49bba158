from dataclasses import MISSING, fields

import pytest

from bot.rules.catalogue import KINDS, dump_action
from tests.table import Table


@pytest.mark.parametrize("kind", KINDS)
def test_only_empty_values_are_left_to_a_default(kind):
    assert all(field.default is MISSING or not field.default for field in fields(KINDS[kind]))


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("4d", {"kind": "pool", "dice": 4, "difficulty": 6}),
        (
            "dex+dodge 4d wp spec diff 6+1",
            {"kind": "pool", "dice": 4, "difficulty": 7, "modifiers": [1], "traits": ["Dexterity", "Dodge"]}
            | {"specialty": True, "willpower": "before"},
        ),
        ("roll 2d6+1", {"kind": "sum", "dice": 2, "sides": 6, "plus": 1}),
        (
            "cast life 2 vulgar arete 3 rote",
            {"kind": "cast", "dice": 3, "traits": ["Arete"], "spheres": [["Life", 2]], "manner": "vulgar"}
            | {"arete": 3, "modifiers": [["rote", -1]]},
        ),
    ],
)
def test_the_stored_form_does_not_change(text, stored):
    assert dump_action(Table().bind(text)[0].action) == stored
