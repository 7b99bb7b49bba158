import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main

FILES = [Path(__file__).parents[1] / "cases" / f"{name}.jsonl" for name in ("pools", "rules")]
CASES = [json.loads(row) for file in FILES for row in file.read_text(encoding="utf-8").splitlines()]


def roll(*arguments):
    return CliRunner().invoke(main, ["roll", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["request"])
def test_a_worked_example_gives_its_result(case):
    options = [f"--set={key}={value}" for key, value in case.get("set", {}).items()]
    options += [f"--faces={','.join(map(str, case['faces']))}"] if "faces" in case else []
    done = roll(case["request"], "--json", "--rules", case.get("rules", "house"), *options)
    got = json.loads(done.stdout)
    if case["want"] == "error":
        assert done.exit_code == 2
        assert got["problem"]
    else:
        assert {key: got.get(key) for key in case["want"]} == case["want"]


def test_each_roll_is_one_object_with_dice_of_its_own():
    rolls = [json.loads(row) for row in roll("30d x3", "--json").stdout.splitlines()]
    assert len({tuple(one["faces"]) for one in rolls}) == 3


def test_the_request_needs_no_quotes_and_no_config():
    done = roll("dex+dodge", "5d", "-2d", "--faces", "7, 7 7", "--config", "missing.toml")
    assert done.stdout.startswith("Dexterity + Dodge, 3 successes\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["4d diff 6 wq"], "  4d diff 6 wq\n            ^^"),
        (["cast life 2 arete 2"], "Try: cast Life 2 Arete 2 coincidental"),
        (["2d", "--faces", "7,x"], "numbers with commas"),
        (["2d", "--faces", "7,11"], "faces 1 to 10"),
        (["2d", "--faces", "7,10"], "needs more"),
        (["2d", "--faces", "7,7,7"], "uses only 2"),
        (["2d", "--rules", "revized"], "Did you mean revised?"),
        (["2d", "--set", "botch"], "ones-outnumber or no-successes"),
        (["2d", "--jsno"], "No such option"),
        (["oppose #1 vs #2"], "outside a game"),
        (["odds roll 2d6"], "pools that count successes"),
        (["rules cooking"], "The topics are"),
    ],
)
def test_bad_input_is_explained_and_prints_no_roll(arguments, told):
    done = roll(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert told in done.stderr


def test_the_odds_of_a_cast_are_those_of_its_pool():
    cast, pool = (json.loads(roll(f"odds {text}", "--json").stdout) for text in ("cast life 2 vulgar arete 4 x3", "4d"))
    assert cast["lines"][-len(pool["lines"]) :] == pool["lines"]
    assert pool["lines"][0]["chance"] == pytest.approx(0.0630, abs=5e-5)
