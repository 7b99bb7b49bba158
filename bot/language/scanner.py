"""Says what stands at a place in a line: a clause, a trait, a name or the opening of a kind."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from bot.language import traits
from bot.language.clauses import COMMON, COURTESIES, DETERMINERS, GLUE, LABEL_MARKS, REMARKS, STOPS
from bot.language.grammar import END, Clause, Grammar, Node, Parts, longest, tree
from bot.language.kinds import GRAMMARS
from bot.language.requests import Context
from bot.language.tokens import Tokens, number, split, vocabulary

KINDS = {"pool": Grammar("pool")} | {grammar.kind: grammar for grammar in GRAMMARS}
POOL = KINDS["pool"]
OPENERS = tree((grammar.openers, grammar) for grammar in GRAMMARS)
JOINS = vocabulary("+ / & and plus")
_TITLES = vocabulary("the of sister brother father mother doctor dr mr mrs ms miss sir lady lord old young de van von")
_SLOTS = ("<n>", "<sides>", "<change>", "<signed>", "<roll>", "<name>")


class Found(NamedTuple):
    clause: Clause
    value: Any
    end: int
    owner: Grammar | None  # None for a common clause


@cache
def _common() -> Node:
    return tree((clause.forms, (clause, None)) for clause in COMMON)


_OWN: dict[int, Node] = {}


def _own(grammar: Grammar) -> Node:
    if id(grammar) not in _OWN:
        clauses = [*grammar.clauses, *(Clause("parts", parts.after, parts) for parts in grammar.parts)]
        _OWN[id(grammar)] = tree((clause.forms, (clause, grammar)) for clause in clauses)
    return _OWN[id(grammar)]


@lru_cache(maxsize=256)
def _names(names: frozenset[str], short: bool) -> Node:
    """Whole names and, if `short`, each word that belongs to one name alone."""
    root: Node = {}
    words = {name: split(name) for name in names}
    for name, whole in words.items():
        node = root
        for word in whole:
            node = node.setdefault(word, {})
        node[END] = name
    for name, whole in words.items() if short else ():
        for word in whole:
            if len(word) > 2 and word not in _TITLES and sum(word in other for other in words.values()) == 1:
                root.setdefault(word, {}).setdefault(END, name)
    return root


class Scanner(Tokens):
    __slots__ = ("context", "trees")

    def __init__(self, text: str, context: Context) -> None:
        super().__init__(text)
        self.context = context
        self.speak(POOL)

    def speak(self, grammar: Grammar, parts: Parts | None = None) -> None:
        """From here on, know the clauses of this kind."""
        self.trees = (_own(parts.grammar), _own(grammar), _common()) if parts else (_own(grammar), _common())

    def opener(self, at: int) -> tuple[Grammar | None, int]:
        return longest(OPENERS, self.words, at)

    def character(self, at: int) -> tuple[str | None, int]:
        return longest(_names(self.context.characters, True), self.words, at)

    def saved(self, at: int) -> tuple[str | None, int]:
        return longest(_names(self.context.saved, False), self.words, at)

    def trait(self, at: int) -> tuple[str | None, int]:
        words = self.words
        if self.context.traits:
            own, end = longest(_names(self.context.traits, False), words, at)
            if own:
                return own, end
        if name := traits.KNOWN.get(f"{words[at]} {words[at + 1]}"):
            return name, at + 2
        name = traits.KNOWN.get(words[at])
        return (name, at + 1) if name else (None, at)

    def clause(self, at: int) -> Found | None:
        best = None
        for root in self.trees:
            found = self._walk(root, at, ())
            if found and (not best or found.end > best.end):
                best = found
        return best

    def _walk(self, node: Node, at: int, values: tuple[Any, ...]) -> Found | None:
        word = self.words[at]
        best = self._walk(node[word], at + 1, values) if word in node else None
        for slot in _SLOTS:
            if slot in node and (filled := self._slot(slot, at)):
                found = self._walk(node[slot], filled[1], (*values, filled[0]))
                if found and (not best or found.end > best.end):
                    best = found
        if best or END not in node:
            return best
        clause, owner = node[END]
        return Found(clause, values[0] if len(values) == 1 else values or clause.value, at, owner)

    def _slot(self, slot: str, at: int) -> tuple[Any, int] | None:
        word = self.words[at]
        if slot == "<name>":
            return self.name(at)
        if (value := number(word)) is not None:
            if slot == "<sides>":
                return (value, at + 1) if self.glued(at) else None
            return None if slot == "<change>" else (value, at + 1)
        if slot in ("<n>", "<sides>") or (value := number(self.words[at + 1])) is None:
            return None
        if slot == "<roll>":
            return (value, at + 2) if word in ("#", "roll") else None
        if word in ("-", "—"):  # a dash with a space on both sides parts clauses, and takes nothing away
            return (-value, at + 2) if self.glued(at + 1) else None
        sign = {"+": 1, "plus": 1, "minus": -1, "less": -1}.get(word)
        return (sign * value, at + 2) if sign else None

    def name(self, at: int) -> tuple[str, int] | None:
        """Words in quotes, or plain words up to whatever else the language knows."""
        words = self.words
        if words[at] == '"' and '"' in words[at + 2 :]:
            end = words.index('"', at + 2)
            return self.typed(at + 1, end), end + 1
        end = at
        while end < at + 6 and words[end][:1].isalpha() and not self._ends_name(end):
            end += 1
        while end > at and words[end - 1] in GLUE:
            end -= 1
        return (self.typed(at, end), end) if end > at else None

    def _ends_name(self, at: int) -> bool:
        word = self.words[at]
        if word in LABEL_MARKS or word in COURTESIES or word in ("as", "then", "vs", "if") or self.rolls(at):
            return True
        return any(word in root for root in self.trees) and word not in DETERMINERS and self.clause(at) is not None

    def rolls(self, at: int) -> bool:
        """Whether a trait stands here as it does in a request: with a number, or joined to another."""
        name, end = self.trait(at)
        if not name:
            return False
        after = self.words[end]
        if after == "+" or (after in JOINS and self.trait(end + 1)[0]):
            return True
        return self.words[at] not in traits.EVERYDAY and self.words[end + (after == "(")].isdecimal()

    def boundary(self, at: int) -> bool:
        """Whether what came before is complete: no plain word runs on from it."""
        word = self.words[at]
        if word in STOPS or word in LABEL_MARKS or word in COURTESIES or word in ("and", "then", "as"):
            return True
        return self.clause(at) is not None or self.rolls(at)

    def stranger(self, at: int) -> tuple[str | None, int]:
        """A name that the game may not know: `Guard 2`, `the guard`, `"Man in Black"`."""
        known, end = self.character(at)
        if known and not (self.capital(end) and self._is_plain(end)):
            return known, end
        if self.words[at] == '"':
            return self.name(at) or (None, at)
        start = end = at + (self.words[at] == "the")
        while end < start + 4 and self._is_plain(end) and (end == start or self.capital(end) == self.capital(start)):
            end += 1
            if not self.capital(start) and not self.context.storyteller:
                break
        if end > start and self.words[end].isdecimal() and not self.clause(end):
            end += 1
        return (self.typed(start, end), end) if end > start else (None, at)

    def _is_plain(self, at: int) -> bool:
        word = self.words[at]
        if not word.isalpha() or word in GLUE or word in REMARKS or word in ("he", "she", "it", "they", "we", "you"):
            return False
        return not (self._ends_name(at) or self.opener(at)[0] or (self.trait(at)[0] and word not in traits.EVERYDAY))
