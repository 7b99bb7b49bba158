"""Decides what one sentence is: a request, a call, talk about dice, or something to ask about."""

from typing import Literal, NamedTuple

from bot.language.finding import leads, pasted, talk
from bot.language.finding.calls import addresses_everyone, call
from bot.language.finding.case import Case
from bot.language.finding.framing import framed
from bot.language.finding.plainness import faint, unclear
from bot.language.finding.runons import loose_clauses
from bot.language.finding.shapes import unasked, uncalled
from bot.language.tokens import vocabulary

_GENERALLY = vocabulary("would usually always normally whenever how why what did rolled example")
_NEVER_A_CALL = ("past", "negation", "result", "status", "later", "quoted", "mention")


class Verdict(NamedTuple):
    action: Literal["roll", "call", "talk", "doubt"]
    why: str = ""  # names the phrase that explains talk or a doubt
    text: str = ""  # the request, with any clauses from before it. Talk has one if the next sentence could complete it
    who: tuple[str, ...] = ()
    plain: bool = False  # so plainly asked for that a word which cannot be read is asked about


def judge(case: Case, introduced: str | None) -> Verdict:
    """`introduced` is why the sentence before makes this one talk, if it does."""
    line, anchor, lead, context = case.line, case.anchor, case.lead, case.line.context
    why = framed(case, introduced)
    may_call = context.storyteller or (context.private and addresses_everyone(line))  # a player's is refused
    if may_call and (called := call(line, anchor, lead)) and _may_call(case, why):
        if foretold := uncalled(case):
            return Verdict("talk", foretold)
        if anchor.signs == {"answer"}:
            return Verdict("talk", "mention")  # `Everyone roll, please` reminds them of a call
        return Verdict("call", "", _gathered(case, called.text), called.who, lead.style != "own")
    if why == "condition" and case.sentence.bracket and anchor.weight + (lead.style == "verb") > 1:
        return Verdict("doubt", "bracketed_condition", case.sentence.text)
    subject = leads.subject(line, lead, anchor)
    if subject and subject not in context.own and not context.storyteller:
        why = why or "another"
    if why and why != "favour":
        return Verdict("talk", why)
    text = _gathered(case, line.text[line.start(anchor.at) :])
    if subject and (context.storyteller or len(context.own) > 2) and "as" not in case.after:
        text = f'as "{subject}" {text}'
    if too_faint := faint(case):
        return Verdict("talk", too_faint, text if lead.style in ("own", "colon") else "")
    shape = unasked(case)
    if shape and shape != "unclear":
        return Verdict("talk", shape)
    if why or shape or unclear(case) or pasted.in_bots_words(case.sentence.text):
        return Verdict("doubt", "unclear", text)
    asked = "roll" in case.before or lead.style == "verb" or case.fenced
    asked = asked or (context.private and lead.style == "own" and "joined" in anchor.signs)
    return Verdict("roll", "", text, plain=anchor.weight + asked > 1 and anchor.signs != {"keyword"})


def _gathered(case: Case, text: str) -> str:
    text = talk.without_idle_if(text) if "if" in case.after or "by" in case.after else text
    if "answer" in case.anchor.signs:
        text = f"roll {text.removeprefix('it')}"
    elif case.before[-2:] == ["+", "roll"]:
        text = f"+roll {text}"
    clauses = [case.line.typed(at, found.end) for at, found in loose_clauses(case.line, case.anchor.at)]
    return ", ".join([text.rstrip(" .!?;,"), *clauses])


def _may_call(case: Case, why: str | None) -> bool:
    """A call may be put politely, or only to those who do something. It is not put in the past, or as a rule."""
    if why in _NEVER_A_CALL:
        return False
    if not _GENERALLY.isdisjoint(case.before):
        return "like" in case.before or "please" in case.before
    return talk.around(case.sentence.folded[: case.line.start(case.anchor.at)]) != "example"
