"""Decides what one sentence is: a request, a call, talk about dice, or something to ask about."""

from itertools import takewhile
from typing import Literal, NamedTuple

from bot.language.clauses import ASIDES, COURTESIES, LABEL_MARKS, REMARKS
from bot.language.finding import leads, pasted, talk
from bot.language.finding.anchors import FILLERS, Anchor
from bot.language.finding.calls import call
from bot.language.finding.runons import loose_clauses
from bot.language.finding.sentences import Sentence
from bot.language.scanner import Scanner
from bot.language.tokens import vocabulary

_ASKING = vocabulary("does do did is are can could will should would what who where how any anything anyone")
_BOT = vocabulary("bot rollbot dicebot")
_GOVERNING = vocabulary("of on about than for with from in between like says said as was were or to only has had got")
_GENERALLY = vocabulary("would usually always normally whenever how why what did rolled example")
_CHATTY = vocabulary("but about like because since so not nothing no still only even ever never in on from")
_MYSELF = vocabulary("i i'll i'm will please just ok yes me let can you could")


class Verdict(NamedTuple):
    action: Literal["roll", "call", "talk", "doubt"]
    why: str = ""  # names the phrase that explains talk or a doubt
    text: str = ""  # the request, with any clauses from before it. Talk has one if the next sentence could complete it
    who: tuple[str, ...] = ()
    plain: bool = False  # so plainly asked for that a word which cannot be read is asked about


class Case:
    """A sentence with dice in it, and what is known of it."""

    def __init__(self, sentence: Sentence, line: Scanner, anchor: Anchor) -> None:
        self.sentence, self.line, self.anchor, self.context = sentence, line, anchor, line.context
        self.lead = leads.lead(line, anchor)
        self.before, self.after = line.words[: anchor.at], line.words[anchor.at : line.count]
        self.fenced = sentence.bracket not in ("", "(")  # nobody sets square or double brackets by chance
        self.deliberate = self.fenced or self.context.private

    def verdict(self, introduced: str | None) -> Verdict:
        """`introduced` is why the sentence before makes this one talk, if it does."""
        line, anchor, context = self.line, self.anchor, self.context
        why = self._talk(introduced)
        if context.storyteller and (called := call(line, anchor, self.lead)) and self._may_call(why):
            return Verdict("call", "", self._gathered(called.text), called.who, self.lead.style != "own")
        if why == "condition" and self.sentence.bracket and anchor.weight + (self.lead.style == "verb") > 1:
            return Verdict("doubt", "bracketed_condition", self.sentence.text)
        subject = leads.subject(line, self.lead, anchor)
        if subject and subject not in context.own and not context.storyteller:
            why = why or "another"
        if why:
            return Verdict("talk", why)
        text = self._gathered(line.text[line.start(anchor.at) :])
        if why := self._too_faint():
            return Verdict("talk", why, text if self.lead.style in ("own", "colon") else "")
        if subject and (context.storyteller or len(context.own) > 2) and "as" not in self.after:
            text = f'as "{subject}" {text}'
        if (self.lead.style == "prose" and not self.deliberate) or pasted.in_bots_words(self.sentence.text):
            return Verdict("doubt", "unclear", text)
        asked = "roll" in self.before or self.lead.style == "verb" or self.fenced
        asked = asked or (context.private and self.lead.style == "own" and "joined" in anchor.signs)
        return Verdict("roll", "", text, plain=anchor.weight + asked > 1 and anchor.signs != {"keyword"})

    def _gathered(self, text: str) -> str:
        if "answer" in self.anchor.signs:
            text = f"roll {text.removeprefix('it')}"
        elif self.before[-2:] == ["+", "roll"]:
            text = f"+roll {text}"
        clauses = [self.line.typed(at, found.end) for at, found in loose_clauses(self.line, self.anchor.at)]
        return ", ".join([text.rstrip(" .!?;,"), *clauses])

    def _may_call(self, why: str | None) -> bool:
        """A call may be put politely, or only to those who do something. It is not put in the past, or as a rule."""
        if why in ("past", "negation", "result", "status", "later", "quoted"):
            return False
        if not _GENERALLY.isdisjoint(self.before):
            return "like" in self.before or "please" in self.before
        return talk.around(self.sentence.folded[: self.line.start(self.anchor.at)]) != "example"

    def _talk(self, introduced: str | None) -> str | None:
        folded = self.sentence.folded
        tail = folded[self.line.start(self.anchor.at) :]
        if pasted.shows_result(tail, "kind" in self.anchor.signs or "by" in self.after):
            return "result"
        own_verb = self.lead.verb > self.lead.host
        return (
            leads.reason(self.line, self.lead, folded, self._is_to_the_bot())
            or talk.after(tail)
            or self._in_host(own_verb)
            or (introduced if introduced == "condition" or not own_verb else None)
            or ("question" if self._is_question() else None)
            or ("quoted" if self._is_quoted() else None)
            or talk.status(folded)
        )

    def _is_to_the_bot(self) -> bool:
        return self.context.commands or self.fenced or not _BOT.isdisjoint(self.before[:3])

    def _in_host(self, own_verb: bool) -> str | None:
        before, after = self.sentence.host
        before = before.rpartition('"')[2]  # what a character says sets no condition
        if talk.condition(before.replace(" in case ", " ")):
            return "condition"
        if own_verb or not (before or after):
            return None
        if before and after.endswith("?") and '"' not in after:
            return "question"
        return "result" if pasted.is_result(after) else talk.around(before) or talk.beside(before, after, not self.fenced)

    def _is_question(self) -> bool:
        words, after = self.line.words, self.after
        inverted = words[0] in _ASKING and words[1] in ("i", "we", "you", "it", "that", "this") and self.lead.style != "colon"
        if not inverted and "?" not in after:
            return False
        if "or" in after or words[self.line.count - 2] in ("right", "correct", "yes", "no"):
            return True
        for mark, first, second in zip(after, after[1:], after[2:-1], strict=False):
            if mark in '-—,(:"' and first in _ASKING and second not in ("that", "this", "it"):
                return inverted  # the roll is to answer the question: `per+alertness 5d - does he see her?`
        if self._is_to_the_bot() and (talk.asks_politely(self.sentence.folded) or not COURTESIES.isdisjoint(words)):
            return False
        return not self.context.private or inverted or self.lead.style == "prose"

    def _is_quoted(self) -> bool:
        """Words in quotation marks are speech or an example, unless they are all that is said, or follow *roll*."""
        last = self.line.words[self.anchor.at - 1]
        if self.sentence.spoken == self.before.count('"') % 2 and last != "'":
            return False
        if self.lead.style == "verb" and last in ('"', "'"):
            return False
        whole = self.line.words[0] in "\"'" and self.sentence.folded.rstrip(".")[-1] in "\"'"
        return not (whole and self.anchor.weight > 1 and (self.context.commands or bool(self.sentence.bracket)))

    def _too_faint(self) -> str | None:
        """The less that a sentence has of dice, the more plainly it must ask for them."""
        style, signs = self.lead.style, self.anchor.signs
        if style == "prose":
            return None if self._may_be_meant() else "mention"
        if self.deliberate:
            return None
        if style != "verb" and ("is" in self.after[:5] or self.before[-1:] in (["my"], ["his"], ["her"])) and style != "trying":
            return None if "difficulty" in signs and "pool" in signs and "my" not in self.before else "mention"
        if self._is_commentary():
            return "mention"
        if style == "comma":
            return None if "kind" in signs or ("pool" in signs and ("traits" in signs or "d" in self.after)) else "mention"
        if style == "trying":
            mine = not {"i", "i'll", "i'm"}.isdisjoint(self.lead.clause(self.line)) and not {"have", "get"} & set(self.before)
            owned = self.line.words[self.lead.verb] in ("have", "get", "like", "need", "needs") and "roll" not in self.after
            return None if not owned and (self.anchor.weight > 1 or (mine and "traits" in signs)) else "mention"
        if self.anchor.weight > 1:
            return None
        if "answer" in signs:
            return None if _MYSELF.issuperset(self.lead.clause(self.line)) and "rolls" not in self.before else "story"
        return self._lone_pool() if signs == {"pool"} else None if style == "verb" else self._lone_name()

    def _is_commentary(self) -> bool:
        """Half a request with prose about it: `Six dice at diff 6, and nothing`, `To shoot, roll Dex + Firearms`."""
        signs = self.anchor.signs
        if self.lead.style == "verb":
            teaching = self.before[0] in ("to", "for", "in") and self.before[self.lead.host :] == ["roll"]
            return teaching and signs.isdisjoint({"pool", "kind"}) and not self.context.called
        request = takewhile(lambda word: word not in LABEL_MARKS, self.after)
        chatty = any(word in _CHATTY for word in request)
        return chatty and not ({"traits", "pool"} <= signs or "kind" in signs or self.sentence.bracket)

    def _may_be_meant(self) -> bool:
        """Whether dice in the middle of prose are a whole request, and no word makes them its object."""
        whole = {"traits", "pool", "difficulty"} <= self.anchor.signs or (self.deliberate and self.anchor.weight > 1)
        *others, last = [word for word in self.before if word not in FILLERS or word in _GOVERNING] or [""]
        if last in ("is", "be", "that's", "it's"):
            return whole and {"that", "this", "so", "it", "will", "that'll", "roll", ","}.issuperset(others[-2:])
        acting = self.before[0] in ("i", "he", "she") or self.line.character(0)[0] in self.context.own
        return whole and (last not in _GOVERNING or (last == "with" and acting)) and not talk.in_clause([*others[-3:], last])

    def _lone_pool(self) -> str | None:
        """`two dice` may be in the story, and `4D` in an address."""
        notation = "d" in self.after[:3]
        if self.lead.style != "verb" and "roll" not in self.line.words:
            return "story" if not notation or self.lead.style == "colon" or "D" in self.sentence.text[1:] else None
        narrated = self.line.words[self.lead.verb] != "roll" and not _MYSELF.issuperset(self.lead.clause(self.line))
        return "story" if not notation and (narrated or "," in self.after or not REMARKS.isdisjoint(self.after)) else None

    def _lone_name(self) -> str | None:
        """A keyword, a saved roll or traits, with no number and no verb."""
        sentence = self.sentence
        if "traits" in self.anchor.signs:
            hedged = "," in self.after[:-2] or any(word in REMARKS or word in ASIDES - {"with"} for word in self.after)
            unasked = sentence.bracket and sentence.host[0] and not self.context.called and "joined" not in self.anchor.signs
            return "mention" if (hedged and not {"wp", "willpower"} & set(self.after)) or unasked else None
        terse = sentence.opens in ("line", "paragraph") and (sentence.text[0].islower() or sentence.folded[-1].isalnum())
        asked = terse or self.context.called or "roll" in self.after
        return None if (self.lead.style == "own" and asked) or sentence.bracket else "story"
