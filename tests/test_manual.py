"""The manual covers the product, and its links lead somewhere."""

import re
from pathlib import Path

import click
import pytest

from bot.cli import COMMANDS, main
from bot.game.kinds import KINDS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
MANUAL = "\n".join(PAGES.values())


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_its_flags_have_docs(name):
    assert f"`rollbot {name}" in PAGES[ROOT / "docs/commands.md"]
    command = main.get_command(click.Context(main), name)
    assert command.help
    if name != "init":  # it has a flag for each question, which its --help lists
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        assert [flag for flag in flags if flag not in MANUAL] == []


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"call", "late", "order", "address", "character"}))
def test_each_mail_command_is_in_a_guide(kind):
    guides = PAGES[ROOT / "docs/playing.md"] + PAGES[ROOT / "docs/storytelling.md"]
    assert re.search(rf"(^|`){kind}\b", guides, re.MULTILINE)


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES if f"docs/{path.name}" not in PAGES[ROOT / "README.md"]] == ["README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []
