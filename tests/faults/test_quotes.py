"""However a mail program quotes and wraps a player's mail or one of the bot's, nothing in it is rolled."""

import random
import textwrap

import pytest

from tests.faults.host import REQUEST, assert_verifies
from tests.group import list_mail
from tests.servers import ANA, BOT, LIST, ZOE

STORY = (
    f"Marcus hears the crate go, and throws himself to one side with no thought of where he will land. {REQUEST}. "
    "He comes up swinging at whoever cut the rope, and does not much care who that turns out to be.\n\n"
    "Rolling str+brawl 5d diff 7 to knock the man down before he can reach the door or call for his friends."
)
WROTE = f"On Thu, 31 Dec 2026 at 21:04, Someone <{BOT}> wrote:"
FIELDS = f"{'_' * 32}\nFrom: Someone <{ANA}>\nSent: Thursday, December 31, 2026 9:04 PM\nTo: OOC\nSubject: A roll\n"
STYLES = {
    "marked": (WROTE, "> "),
    "marked twice": (WROTE, "> > "),
    "with bars": (WROTE, "| "),
    "with no attribution": ("", "> "),
    "unmarked": (WROTE, ""),
    "indented": (WROTE, "    "),
    "under fields": (FIELDS, ""),
}


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in text.splitlines())


@pytest.mark.parametrize("style", STYLES)
def test_a_quoted_mail_or_announcement_is_never_rolled(group, sink, style):
    (opening, mark), chance = STYLES[style], random.Random(style)
    group.post(STORY, Message_ID="<story@players.example>")
    group.mail("roll dex+dodge 4d dfif 6")
    group.mail("help")
    assert {sent.recipient for sent in sink.mails} >= {LIST, ANA}
    for text in [STORY] * 10 + [sent.text for sent in sink.mails] * 6:
        quote = textwrap.indent(wrapped(text, chance.choice([60, 72, 78, 1000])), mark, lambda _: True)
        reply = wrapped(f"Ouch.\n\n{opening}\n{quote}", chance.randint(50, 80))
        group.deliver(list_mail(reply, ZOE, subject="Re: A roll", In_Reply_To="<story@players.example>"))
        assert len(group.rolls) == 2, reply
    assert_verifies(group)
