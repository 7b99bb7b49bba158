"""HTML as the lines that its reader sees, with `>` before those that are quoted.

`html.parser` takes quadratic time on unclosed tags, and raises on some declarations.
"""

import re
from collections import Counter
from html import unescape
from typing import NamedTuple

_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    |<(?P<raw>style|script|title)\b.*?(?:</(?P=raw)\s*+>|\Z)
    |<(?P<close>/?)(?P<tag>[a-z][^\s/>]*+)(?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)>?
    |<[!?/][^>]*+>?
    |(?P<text>(?:[^<]++|<(?![a-z!?/]))++)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_OVERLONG_NUMBER = re.compile(r"&#\d{10,}")  # `unescape` raises on thousands of digits
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "area", "base", "col", "wbr"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "pre", "blockquote"}
_BLOCKS = _PARAGRAPHS | {"div", "li", "tr", "dt", "dd", "center", "section", "article", "header", "footer", "address"}
_STRUCK = {"s", "strike", "del"}
_HIDDEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|line-through|(?<![\w-])(?:font-size|opacity):\s*0(?:p[xt])?\s*[;\"'!]"
    r"|(?:^|[\"'])\s*hidden(?:\s|=|$)"
)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*pre")
_TIGHT = re.compile(r"msonormal|msoplaintext|margin(?:-bottom)?\s*:\s*0")  # a paragraph that is shown as a line
# Gmail's own `gmail_quote` is not here: answers between quotes stand inside it.
_QUOTE = re.compile(
    r"yahoo_quoted|moz-forward-container|olk_src_body_section|name=\W?quote\b|type=\W?cite|ms-outlook-mobile-reference"
    r"|mail-editor-reference-message|zmail_extra|ntes-mailmaster-quote|aolmsgpart"
)
_INDENT = re.compile(r"40px;\s*border:\s*none")  # Gmail and Apple Mail indent with a blockquote
_REST_IS_QUOTED = re.compile(r"divrplyfwdmsg|id=\W?_originalcontent")  # Outlook; BlackBerry


class _Element(NamedTuple):
    tag: str
    quoted: bool = False
    hidden: bool = False
    keeps_lines: bool = False
    spaced: bool = False


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.open = [_Element("")]
        self.counts: Counter[str] = Counter()
        self.rest_is_quoted = False

    def start(self, tag: str, attributes: str) -> None:
        outer = self.open[-1]
        if tag in _EMPTY:
            if tag in ("br", "hr") and not outer.hidden:
                self.end_line(always=tag == "br")
            if tag == "hr":
                self.write("_" * 32)
                self.end_line()
            return
        if outer.tag == tag and tag in ("p", "li", "td"):
            self.end(tag)
            outer = self.open[-1]
        quoted, hidden, keeps_lines = tag == "blockquote", tag in _STRUCK, tag == "pre"
        spaced = tag in _PARAGRAPHS
        if attributes:
            quoted = not _INDENT.search(attributes) if quoted else bool(_QUOTE.search(attributes))
            hidden = hidden or bool(_HIDDEN.search(attributes))
            keeps_lines = keeps_lines or bool(_KEEPS_LINES.search(attributes))
            spaced = spaced and not _TIGHT.search(attributes)
        if tag in _BLOCKS or quoted:
            self.end_block(spaced)
        elif tag in ("td", "th"):
            self.write(" ")
        self.rest_is_quoted |= bool(attributes and _REST_IS_QUOTED.search(attributes))
        self.open.append(
            _Element(tag, quoted or outer.quoted, hidden or outer.hidden, keeps_lines or outer.keeps_lines, spaced)
        )
        self.counts[tag] += 1

    def end(self, tag: str) -> None:
        # A quoted mail's own `</body>`, or an inline tag that was opened outside the quote, does not end the quote.
        if not self.counts[tag] or tag in ("body", "html") or (tag not in _BLOCKS and self.open[-1].tag in _BLOCKS):
            return
        while True:
            inner = self.open[-1]
            if inner.tag in _BLOCKS or inner.quoted != self.open[-2].quoted:
                self.end_block(inner.spaced)
            self.counts[self.open.pop().tag] -= 1
            if inner.tag == tag:
                return

    def write(self, text: str) -> None:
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

    def end_line(self, always: bool = False) -> None:
        if self.pieces or always:
            line = unescape("".join(self.pieces)).replace("\xa0", " ").replace("\n", " ")
            self.lines.append(f"> {line}" if self.open[-1].quoted or self.rest_is_quoted else line)
            self.pieces = []

    def end_block(self, spaced: bool) -> None:
        self.end_line()
        if spaced and self.lines and self.lines[-1].strip("> "):
            self.end_line(always=True)


def html_lines(html: str) -> list[str]:
    page = _Page()
    for _, close, tag, attributes, text in _TOKEN.findall(_OVERLONG_NUMBER.sub("\ufffd", html)):
        if text:
            page.write(text)
        elif close:
            page.end(tag.lower())
        elif tag:
            page.start(tag.lower(), attributes.lower())
    page.end_line()
    return page.lines
