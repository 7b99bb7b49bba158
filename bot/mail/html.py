"""HTML as the lines that its reader sees, with `>` before those that are quoted."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.mail.mime import TooLong

DEPTH = 1500  # the parser searches all open elements for each stray end tag

# Where libxml2 ends an element sooner or later than a browser does, it is given one that it ends in the right place.
_STAND_INS = (
    (re.compile(r"<(/?)blockquote\b", re.IGNORECASE), r"<\1table blockquote "),  # ended by a stray `</font>`
    (re.compile(r"<(/?)s(?:trike)?(?=[\s>])", re.IGNORECASE), r"<\1del"),  # ended by a `<p>`
    (re.compile(r"</(?:body|html)\b", re.IGNORECASE), "</wbr"),  # a quoted mail's own would end the quote
)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "pre"}
_BLOCKS = _PARAGRAPHS | {"div", "li", "tr", "dt", "dd", "center", "section", "article", "header", "footer", "address"}
_UNSEEN = {"del", "style", "script", "title"}
_HIDDEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|line-through|(?<![\w-])(?:font-size|opacity):\s*0(?:p[xt])?\s*[;\"!]"
)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*pre")
_TIGHT = re.compile(r"msonormal|msoplaintext|margin(?:-bottom)?\s*:\s*0")  # a paragraph that is shown as a line
# Gmail's own `gmail_quote` is not here: answers between quotes stand inside it.
_QUOTE = re.compile(
    r"yahoo_quoted|moz-forward-container|olk_src_body_section|name=\W?quote\b|type=\W?cite|ms-outlook-mobile-reference"
    r"|mail-editor-reference-message|zmail_extra|ntes-mailmaster-quote|aolmsgpart|__quoted_text__|isforwardcontent"
)
_INDENT = re.compile(r"40px;\s*border:\s*none")  # Gmail and Apple Mail indent with a blockquote
_REST_IS_QUOTED = re.compile(r"divrplyfwdmsg|id=\W?_originalcontent")  # Outlook; BlackBerry


class _Element(NamedTuple):
    block: bool = False
    quoted: bool = False
    hidden: bool = False
    keeps_lines: bool = False
    spaced: bool = False


class _Page:
    """The parser's target: it calls `start`, `data` and `end`, in balance, and then `close`."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.open = [_Element()]
        self.rest_is_quoted = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.open) > DEPTH:
            raise TooLong
        outer = self.open[-1]
        quoted, hidden, keeps_lines, spaced = False, tag in _UNSEEN, tag == "pre", tag in _PARAGRAPHS
        said = " ".join(f'{name}="{value}"' for name, value in attributes.items()).lower() if attributes else ""
        if said:
            quoted = not _INDENT.search(said) if "blockquote" in attributes else bool(_QUOTE.search(said))
            hidden = hidden or "hidden" in attributes or bool(_HIDDEN.search(said))
            keeps_lines = keeps_lines or bool(_KEEPS_LINES.search(said))
            spaced = spaced and not _TIGHT.search(said)
        if block := tag in _BLOCKS or quoted:
            self.end_block(spaced)
        elif tag in ("td", "th"):
            self.data(" ")
        elif tag in ("br", "hr") and not outer.hidden:
            self.end_line(always=tag == "br")
            if tag == "hr":
                self.data("_" * 32)
                self.end_line()
        self.rest_is_quoted |= bool(said and not outer.quoted and _REST_IS_QUOTED.search(said))
        self.open.append(
            _Element(block, quoted or outer.quoted, hidden or outer.hidden, keeps_lines or outer.keeps_lines, spaced)
        )

    def end(self, tag: str) -> None:
        if self.open[-1].block:
            self.end_block(self.open[-1].spaced)
        self.open.pop()

    def data(self, text: str) -> None:
        inner = self.open[-1]
        if inner.hidden:
            return
        *whole, rest = text.split("\n") if inner.keeps_lines else [_SPACE.sub(" ", text)]
        for line in whole:
            self.pieces.append(line.rstrip("\r"))
            self.end_line(always=True)
        if not self.pieces or self.pieces[-1].endswith(" "):
            rest = rest if inner.keeps_lines else rest.lstrip(" ")
        if rest:
            self.pieces.append(rest)

    def close(self) -> list[str]:
        self.end_line()
        return self.lines

    def end_line(self, always: bool = False) -> None:
        if self.pieces or always:
            line = "".join(self.pieces).replace("\xa0", " ").replace("\n", " ")
            self.lines.append(f"> {line}" if self.open[-1].quoted or self.rest_is_quoted else line)
            self.pieces = []

    def end_block(self, spaced: bool) -> None:
        self.end_line()
        if spaced and self.lines and self.lines[-1].strip("> "):
            self.end_line(always=True)


def html_lines(html: str) -> list[str]:
    """Raises TooLong past DEPTH."""
    from lxml import etree  # most mail has a plain part, and is read without it

    for tag, stand_in in _STAND_INS:
        html = tag.sub(stand_in, html)
    parser = etree.HTMLParser(target=_Page(), encoding="utf-8")
    lines: list[str] = etree.fromstring(html.encode(errors="replace"), parser)
    return lines
