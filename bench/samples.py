"""Seeded mail from fifty players."""

import html
import random
import textwrap

from tests.servers import player_mail

PLAYERS = [{"name": f"Player {n}", "addresses": [f"p{n}@players.example"], "character": f"Mage {n}"} for n in range(50)]
TRAITS = ["dex+dodge", "per+alertness", "str+brawl", "wits+enigmas", "int+occult", "man+subterfuge", "sta+athletics"]
SENTENCES = [
    "The rain had not let up since the Technocracy sealed the 14th Street bridge.",
    '"We have ten minutes," she said, "and I would like to spend none of them arguing."',
    "He rolled his shoulders, and counted the guards again: four, and a dog.",
    "Somewhere below them a generator coughed, caught, and settled into a hum.",
    "It was the kind of lock that believed in itself, which made things harder.",
    "A spirit of the place watched from the fuse box, with no opinion as yet.",
    "There was a time when she would have prayed first, and a time for that again.",
    "The corridor smelled of ozone and old paper (never a good sign).",
]


def request(chance):
    return f"{chance.choice(TRAITS)} {chance.randint(2, 10)}d diff {chance.randint(4, 9)}"


def paragraphs(chance, count):
    return [" ".join(chance.choices(SENTENCES, k=5)) for _ in range(count)]


def line_mail(chance, sender):
    return player_mail(request(chance), sender, subject="The warehouse")


def story_mail(chance, sender):
    """About 300 words, hard-wrapped, above as many quoted."""
    new = "\n\n".join([*(textwrap.fill(text, 72) for text in paragraphs(chance, 4)), f"[{request(chance)}]"])
    old = textwrap.indent("\n\n".join(textwrap.fill(text, 70) for text in paragraphs(chance, 4)), "> ", lambda _: True)
    text = f"{new}\n\nOn Thu, 31 Dec 2026 at 21:04, Bo <bo@players.example> wrote:\n{old}"
    return player_mail(text, sender, subject="Re: The warehouse", In_Reply_To="<earlier@players.example>")


def html_mail(chance, sender):
    new, old = ("\n".join(f"<p>{html.escape(text)}</p>" for text in paragraphs(chance, 4)) for _ in range(2))
    text = f'<div dir="ltr">{new}\n<p>[{request(chance)}]</p></div>\n<blockquote type="cite">{old}</blockquote>'
    headers = {"Content_Type": "text/html; charset=utf-8", "In_Reply_To": "<earlier@players.example>"}
    return player_mail(text, sender, subject="Re: The warehouse", **headers)


SHAPES = {"one line": line_mail, "story post": story_mail, "HTML post": html_mail}


def mails(count, shape="one line", seed=0):
    chance = random.Random(seed)
    return [SHAPES[shape](chance, PLAYERS[n % len(PLAYERS)]["addresses"][0]) for n in range(count)]
