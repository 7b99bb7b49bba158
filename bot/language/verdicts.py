"""Decides what one sentence is: a request, a call, talk about dice, or something to ask about."""

from typing import Literal, NamedTuple

from bot.language import leads, pasted, talk
from bot.language.anchors import Anchor
from bot.language.calls import call
from bot.language.clauses import COURTESIES, REMARKS
from bot.language.leads import Lead
from bot.language.runons import loose_clauses
from bot.language.scanner import Scanner
from bot.language.sentences import Sentence
from bot.language.tokens import vocabulary

_QUESTION_WORDS = vocabulary("does do did is are can could will what who where how any anything anyone")


class Verdict(NamedTuple):
    """`why` names the phrase that explains talk or a doubt. `text` is the request, with any clauses from before it."""

    action: Literal["roll", "call", "talk", "doubt"]
    why: str = ""
    text: str = ""
    who: tuple[str, ...] = ()
    plain: bool = False  # so plainly asked for that a word which cannot be read is asked about
    verb: bool = False


def judge(sentence: Sentence, line: Scanner, anchor: Anchor, before: str | None) -> Verdict:
    """`before` is why the sentence before makes this one talk, if it does."""
    lead, context = leads.lead(line, anchor), line.context
    called = call(line, anchor, lead) if context.storyteller else None
    why = _talk(sentence, line, anchor, lead, before if not lead.clause else None)
    if called and _may_call(why, sentence, line, anchor):
        return Verdict("call", text=_gathered(line, anchor, called.text), who=called.who, plain=lead.style != "own")
    subject = leads.subject(line, lead, anchor)
    if not why and subject and subject not in context.own and not context.storyteller and "as" not in line.words[: anchor.at]:
        why = "another"
    if why == "condition" and sentence.bracket and anchor.weight + (lead.style == "verb") > 1:
        return Verdict("doubt", "bracketed_condition", sentence.text)
    if why := why or _too_faint(sentence, line, anchor, lead):
        return Verdict("talk", why)
    text = _gathered(line, anchor, line.text[line.start(anchor.at) :])
    if subject and (subject not in context.own or len(context.own) > 2 or context.storyteller) and "as" not in line.words[anchor.at :]:
        text = f'as "{subject}" {text}'
    if lead.style == "prose" and not context.private and not sentence.bracket or pasted.in_bots_words(sentence.text):
        return Verdict("doubt", "unclear", text)
    verb = lead.style == "verb" or "roll" in line.words[: anchor.at]
    deliberate = verb or sentence.bracket not in ("", "(") or (context.private and lead.style == "own" and "joined" in anchor.signs)
    return Verdict("roll", text=text, plain=anchor.weight + deliberate > 1 and anchor.signs != {"keyword"}, verb=verb)


def _gathered(line: Scanner, anchor: Anchor, text: str) -> str:
    if "answer" in anchor.signs:
        text = f"roll {text.removeprefix('it')}"
    elif line.words[anchor.at - 2 : anchor.at] == ["+", "roll"]:
        text = f"+roll {text}"
    clauses = [line.typed(at, found.end) for at, found in loose_clauses(line, anchor.at)]
    return ", ".join([text.rstrip(" .!?;,") if clauses else text, *clauses])


def _may_call(why: str | None, sentence: Sentence, line: Scanner, anchor: Anchor) -> bool:
    """A call may be put politely, or only to those who do something. It is not put in the past, or as a rule."""
    before = line.words[: anchor.at]
    if why in ("past", "negation", "result", "status", "later", "quoted") or sentence.spoken:
        return False
    if {"would", "usually", "always", "normally", "whenever", "how", "why", "what", "did", "rolled", "example"} & set(before):
        return "like" in before or "please" in before
    return why != "example" or talk.around(sentence.folded[: line.start(anchor.at)]) != "example"


def _talk(sentence: Sentence, line: Scanner, anchor: Anchor, lead: Lead, before: str | None) -> str | None:
    folded = sentence.folded
    tail = folded[line.start(anchor.at) :]
    if pasted.shows_result(tail, "kind" in anchor.signs or "by" in line.words):
        return "result"
    return (
        leads.reason(line, lead, folded, anchor)
        or talk.after(tail)
        or _in_host(sentence, lead)
        or before
        or ("question" if _is_question(sentence, line, anchor, lead) else None)
        or ("quoted" if _is_quoted(sentence, line, anchor, lead) else None)
        or talk.status(folded)
    )


def _in_host(sentence: Sentence, lead: Lead) -> str | None:
    before, after = sentence.host
    if talk.condition(before.rpartition('"')[2]):
        return "condition"
    if lead.clause or not (before or after):
        return None
    if before and after.endswith("?") and '"' not in after:
        return "question"
    if pasted.is_result(after):
        return "result"
    return talk.around(before.rpartition('"')[2]) or talk.beside(before, after, sentence.bracket == "(")


def _is_question(sentence: Sentence, line: Scanner, anchor: Anchor, lead: Lead) -> bool:
    words = line.words
    opening = words[0] in _QUESTION_WORDS and words[1] in ("i", "we", "you", "it", "that", "this") and lead.style != "colon"
    if not opening and "?" not in words[anchor.at :]:
        return False
    if "or" in words[anchor.at :] or words[line.count - 2] in ("right", "correct", "yes", "no"):
        return True
    if any(words[at] in ("-", "—", ",", "(", ":", '"') and words[at + 1] in _QUESTION_WORDS and words[at + 2] not in ("that", "this", "it")
           for at in range(anchor.at, line.count - 3)):
        return opening  # the roll is to answer the question: `per+alertness 5d - does he see her?`
    polite = talk.asks_politely(sentence.folded) or not COURTESIES.isdisjoint(words)
    to_the_bot = line.context.commands or sentence.bracket not in ("", "(") or not {"bot", "rollbot", "dicebot"}.isdisjoint(words[:3])
    return not ((polite and to_the_bot) or (line.context.private and not opening and lead.style != "prose"))


def _is_quoted(sentence: Sentence, line: Scanner, anchor: Anchor, lead: Lead) -> bool:
    """Words in quotation marks are speech or an example, unless they are all that is said or are what is to be rolled."""
    words = line.words
    if sentence.spoken == words[: anchor.at].count('"') % 2 and words[anchor.at - 1] != "'":
        return False
    if lead.style == "verb" and words[anchor.at - 1] in "\"'":
        return False
    whole = words[0] in "\"'" and sentence.folded.rstrip(".")[-1] in "\"'" and anchor.weight > 1
    return not (whole and (line.context.commands or bool(sentence.bracket)))


def _too_faint(sentence: Sentence, line: Scanner, anchor: Anchor, lead: Lead) -> str | None:
    """The less that a sentence has of dice, the more plainly it must ask for them."""
    signs, words, context = anchor.signs, line.words, line.context
    deliberate = context.private or sentence.bracket not in ("", "(")
    told = {words[at] for at in lead.clause}
    narrated = lead.style == "verb" and (words[lead.clause.stop] != "roll" and not told & {"i", "i'm"} and bool(lead.host or told))
    if lead.style == "prose":
        complete = {"traits", "pool", "difficulty"} <= signs or (deliberate and anchor.weight > 1)
        return None if complete and talk.verb(words[: anchor.at - leads.equates(line, anchor)][-4:]) in (None, *(["example"] * leads.equates(line, anchor) * (words[0] in ("that", "so")))) and not talk.governs(words[anchor.at - 1], words[0]) else "mention"
    if lead.style in ("comma", "trying") and not deliberate:
        return None if anchor.weight > 1 and (lead.style == "trying" or signs & {"pool", "kind"}) or lead.style == "trying" and "traits" in signs and "i" in told or "i'll" in told else "mention"
    if "answer" in signs:
        subject = told - {"i", "i'll", "i'm", "will", "please", "just", "ok", "yes", "me", "let", "can", "you", "could"}
        return "story" if (subject or lead.host and narrated) and not deliberate else None
    if anchor.weight > 1 or deliberate:
        return None
    if signs == {"pool"}:
        notation = "d" in words[anchor.at : anchor.at + 3]
        prose = not REMARKS.isdisjoint(words[anchor.at :]) or narrated or "," in words[anchor.at :]
        unasked = lead.style != "verb" and "roll" not in words and ("D" in sentence.text[1:] or lead.style == "colon" or not notation)
        return "story" if unasked or (prose and not notation) else None
    if lead.style == "verb":
        return None
    if signs & {"keyword", "saved"} and not signs & {"traits"}:
        terse = sentence.opens in ("line", "paragraph") and (sentence.text[0].islower() or sentence.folded[-1].isalnum())
        return None if lead.style == "own" and (terse or context.called or "roll" in words) or sentence.bracket else "story"
    hedged = "," in words[anchor.at :] and "with" not in words or not REMARKS.isdisjoint(words[anchor.at :]) and "wp" not in words
    return "mention" if hedged or (sentence.bracket == "(" and sentence.host[0] and not context.called and "joined" not in signs) else None
