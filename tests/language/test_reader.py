"""Passages as players write them: what is rolled, what is talk, what is asked about, and what is a call."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.language import parse_request, read_text, spell
from bot.language.requests import Context
from bot.wording import Wording

GAME = Context(
    characters=frozenset({"Ana", "Marcus", "Zoë", "Sister Inès"}),
    own=frozenset({"Ana", "Marcus"}),
    saved=frozenset({"shoot"}),
)
ON_THE_LIST = replace(GAME, private=False, commands=False)
SENT = {
    "@private": GAME,
    "@list": ON_THE_LIST,
    "@called": replace(ON_THE_LIST, called=True),
    "@storyteller": replace(ON_THE_LIST, storyteller=True, own=frozenset(), saved=frozenset()),
}
WORDING = Wording()


def posts(name):
    for row in (Path(__file__).parent / "posts" / name).read_text(encoding="utf-8").splitlines():
        if row in SENT:
            context = SENT[row]
        elif row and not row.startswith("#"):
            text, _, meant = row.partition(" =>")
            yield pytest.param(text.replace("\\n", "\n"), context, meant.strip(), id=text[:70])


def same(line, context):
    return spell(parse_request(line, context))


@pytest.mark.parametrize(("text", "context", "meant"), list(posts("asked.txt")))
def test_a_request_is_read_as_its_writer_meant(text, context, meant):
    reading = read_text(text, context)
    assert [(problem.why, problem.text) for problem in reading.problems] == []
    assert list(map(spell, reading.items)) == [same(line, context) for line in meant.split("; ")], reading.talk


@pytest.mark.parametrize(("text", "context", "meant"), list(posts("talk.txt")))
def test_talk_is_neither_rolled_nor_asked_about(text, context, meant):
    reading = read_text(text, context)
    assert ([item.text for item in reading.items], [problem.why for problem in reading.problems]) == ([], [])
    assert all(WORDING.say(talk.why) for talk in reading.talk)


@pytest.mark.parametrize(("text", "context", "meant"), list(posts("doubts.txt")))
def test_a_doubt_is_asked_about_and_a_yes_rolls_the_line_offered(text, context, meant):
    (problem,) = read_text(text, context).problems
    assert WORDING.say(problem.why)
    assert (problem.correction and same(problem.correction, context)) == (same(meant, context) if meant else None)
    if meant:
        agreed = read_text(text, replace(context, corrections={problem.text: problem.correction}))
        assert (list(map(spell, agreed.items)), agreed.problems) == ([same(meant, context)], ())


@pytest.mark.parametrize(("text", "context", "meant"), list(posts("calls.txt")))
def test_a_storytellers_call_is_never_a_roll(text, context, meant):
    who, _, line = meant.partition(": ")
    reading = read_text(text, context)
    calls = [(item.kind, ", ".join(item.terms["who"]), spell(item.terms["request"])) for item in reading.items]
    assert (calls, reading.problems) == ([("call", who, same(line, context))], ()), reading.talk
