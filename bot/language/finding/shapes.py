"""The shapes in which a longer sentence asks for its dice. One of any other shape is never rolled unconfirmed.

A verb asks when it is an order, or when only helping verbs stand between it and whoever rolls. A verb with no subject
takes the mood of the clause that it is joined to. Whatever else comes first must set the scene here and now.
"""

import re

from bot.language.finding import marks, talk
from bot.language.finding.case import Case
from bot.language.finding.leads import INTERJECTIONS
from bot.language.tokens import any_of

# All patterns are for words parted by single spaces, with `he` for the name of a sender's character.
_LISTED = f"(?:{'|'.join(sorted(INTERJECTIONS))})"
_SMALL = rf"(?:{_LISTED}|just|still|therefore|instead|hereby|(?!{_LISTED} )\w+ly)"
_HELPING = any_of(rf"""
    {_SMALL}|will|shall|should like to|must|am|is|are|be|gonna|gotta|wanna|better|do|does|would|had
    (?:may|might) as well|ahead
    (?:going|about|have|has|having|got|gets?|needs?|wants?|like|love|try|tries|trying|attempts?|attempting) to
    (?:decides?|chooses?|choosing|opts?|opting|elects?|proceeds?|forced|time) to
    (?:(?:kind|good) as|enough|my turn|(?:like|want) (?:he|you|the bot)) to
    (?:wp|willpower|point|quintessence|asked|told|(?:asks|asked|wants|needs|told|tells|allow) me) to
    let me|let's|lemme|here's|it's|it is|mind
""")
_SUBJECT = r"(?:i|he|she|we|me)(?:'\w+)?|im|ill|hes|shes"
_HELPED = re.compile(rf"(?:\b(?:{_HELPING}) |[^\w ]+ )*$")
_ROLLER = re.compile(rf"\b(?:{_SUBJECT}) $")
_LAST_SUBJECT = re.compile(r".*\b(?<!to )(?<!for )(?=(?:i|you|we|they|he|she|people|players)\b)")
_JOINED = re.compile(r"(?:\b(?:and|then|or)|,) (?:(?:then|just) )?$")
_RELAYED = re.compile(r"\b(?:told (?:me|us)|said) to .*\bthen $")
_CLAUSES = re.compile(r"[,:;()\[\]—.!?-] |\b(?:and|then) ")
_FUTURE = re.compile(r"'ll\b|\b(?:will|shall|going to|gonna)\b")

_PLANNING = re.compile(r"\b(?:mean|aim|expect|hope|promise|plan|intend|prepare|wait)\w* to $")
_FEELING = re.compile(
    r"\b(?:afraid|scared|dread|declin|reluctant|loath|tend|happen|manag|seem|happy|willing|glad|prepared|offer)\w* "
    r"(?:having )?to $"
)
_AWAITED = re.compile(
    r"(?:when|once(?! more| again| \w+ $)|as soon as|until|the (?:second|moment|minute|instant)"
    r"|(?:were|had) (?:he|she|it|the)|on \S+ (?:signal|word|mark|command|cue))\b(?! you (?:can|get|have)\b)"
)
_REPORTING = re.compile(r"\b(?:assume|presume|gather|understand|believe|take it|hear|bet|reckons?|claims?) (?:that )?$")
_DATED = re.compile(rf"\b(?:{marks.SOME_TIME})\b")
_ELSEWHERE = re.compile(
    r"(?:in|on|at|under|after|during|by)\b"
    r"(?! (?:th(?:is|at)|which|the way|the mean|any|all|last|respon|answer|reply|second|desp|haste))"
)
_STORY = re.compile(rf"\b(?:{_SUBJECT}|his|her|him)\b")
_BYGONE = re.compile(r"\b(?:was|were|had)\b")
_GO_AHEAD = re.compile(rf"(?:{_SMALL} |[^\w ]+ )*(?:(?:for|to|as|\w+ing|here\S*) .*)?")
_GOING_ON = re.compile(
    r"(?:,|\band) (?:\w+ly )?(?!i hope)(?:i|you|we|he|she|the|that|my|your|good|\w{3,}s)(?:'\w+)? \w"
)
_RETORT = re.compile(r", and you (?!can\b)|, it \w+ed\b")
_EXCHANGE = re.compile(r", (?:he|she|they) \w+ [^,]*, (?:and )?i \w")  # `I roll ..., he laughs, I die`
_CLAUSE_OF_A_LABEL = re.compile(r" (?:he|she|they) .*")
_PUT_OFF = re.compile(rf"\b(?:{marks.SOME_TIME}|say so|say the word)\W*$")
_FORETOLD = re.compile(
    r"\b(?:(?:it|the(?: \w+){1,2}) (?:will|is going to) (?:need|take|require)|be rolling) (?:\w+ ){0,2}$"
)
_BEHIND_THEM = re.compile(r"(?:'d|would|could|should) have\b|\b(?:nice|good|great|lovely|bad|unlucky|for the) $")
_CALLING = re.compile(
    r"(?:\b(?:(?:that|this|it|one)(?:'s|'ll be| is| would be| means)|(?:time|calls?|ask|asking) for|let's|please|gives?"
    r"|gimme|make|need(?:s|ing)?|owes?|want|like|gets?|have|take|see|roll|try|send)"
    r"(?: \w+){0,4}|^every\w+) $"
)


def uncalled(case: Case) -> str | None:
    """Why a storyteller who names players and dice is not calling for them now."""
    opening, tail = _opening(case, case.anchor.at), " ".join(case.after)
    future = _FUTURE.search(opening) is not None or opening.startswith("coming up")
    if marks.HABIT.search(opening):
        return "example"
    put_off = _DATED.search(opening) or _AWAITED.match(opening) or "not until" in tail
    if (future and put_off) or _FORETOLD.search(opening):
        return "later"
    if _BEHIND_THEM.search(opening):
        return "past"
    name, end = case.line.character(0)
    addressed = name and case.line.words[end] in (",", ":", "-", "—", "and")
    return "mention" if case.lead.style == "prose" and not (addressed or _CALLING.search(opening)) else None


def unasked(case: Case) -> str | None:
    """Why the sentence does not ask for its dice: a reason for talk, or "unclear"."""
    style = case.lead.style
    if style == "prose":
        return None
    tail = " ".join(case.after)
    if style != "colon" and not (case.deliberate or "rolling" in case.before[-1:]) and _RETORT.search(tail):
        return "mention"
    if style in ("verb", "trying"):
        why = _of_the_verb(case)
    else:
        why = _of_the_apposition(case, tail) if style == "comma" else None
    return None if why == "unclear" and case.deliberate else why


def _opening(case: Case, end: int) -> str:
    """The words up to `end`, without speech, and without what only led up to them."""
    line, words, at = case.line, [], max(0, end - 60)
    while at < end:
        name, after = line.character(at)
        own = name in line.context.own and after <= end
        words.append("he" if own else line.words[at])
        at = after if own else at + 1
    return re.split(r'" |\b(?:so|but|now|anyway) (?!far|you\b|there)', " ".join([*words, ""]))[-1]


def _of_the_verb(case: Case) -> str | None:
    verb, opening = case.line.words[case.lead.verb], _opening(case, case.lead.verb)
    if talk.asks_politely(opening) or (case.deliberate and "please" in case.line.words):
        return None
    helped = _HELPED.search(opening)
    assert helped
    head, roller = opening[: helped.start()], _ROLLER.search(opening, 0, helped.start())
    future = _FUTURE.search(opening, roller.start() if roller else helped.start()) is not None
    if _FEELING.search(opening) and "answer" not in case.anchor.signs:
        return "mention"
    if head.endswith(" to ") and "answer" not in case.anchor.signs:
        return "later" if _PLANNING.search(head) else "unclear"
    if why := _of_what_follows(case):
        return why
    if not roller and (joined := _JOINED.search(opening)) and (why := _inherited(case, verb, opening[: joined.end()])):
        return why
    if verb.endswith("s") and not future:  # told as story, which may be set at any time
        if marks.HABIT.search(opening) or opening.endswith("only "):
            return "example"
        return "unclear" if roller and _is_of_another(case) else None
    head = head[: roller.start()] if roller else head
    if future and marks.WAITING.search(head):
        return "condition"
    foreseen = future and opening.endswith(" be ") and head.startswith("with ")  # `With that dot I'll be rolling`
    return _setting(head, future, verb.endswith("ing")) or ("unclear" if foreseen or _REPORTING.search(head) else None)


def _of_what_follows(case: Case) -> str | None:
    """Why the words after a verb's dice, up to their purpose, make a habit or a plan of the roll."""
    tail = " ".join(case.after).partition(" to ")[0]
    if marks.HABIT.search(_CLAUSE_OF_A_LABEL.sub("", tail)) or (_EXCHANGE.search(tail) and not case.deliberate):
        return "example"
    return "later" if _PUT_OFF.search(marks.TO_FOLLOW.sub("", tail.partition(" for ")[0])) else None


def _is_of_another(case: Case) -> bool:
    """Whether `he` or `she` can only stand for someone else's character."""
    named = {case.line.character(at)[0] for at in range(case.lead.verb)} - {None}
    return bool(named) and named.isdisjoint(case.line.context.own) and not case.line.context.storyteller


def _inherited(case: Case, verb: str, opening: str) -> str | None:
    """The mood of the clause before a verb with no subject: `I might climb the wall and roll`."""
    if verb == "rolls":
        theirs = case.line.context.storyteller or _STORY.search(opening) or _GO_AHEAD.fullmatch(opening)
        return None if theirs else "unclear"
    subject = _LAST_SUBJECT.match(opening)
    if verb == "roll" and _RELAYED.search(opening):
        return "past"
    if verb != "roll" or not subject or opening.endswith(", "):
        return "example" if opening.endswith("or ") else None
    joined = opening[subject.end() :]
    return "later" if _FUTURE.search(joined) and _DATED.search(joined) else talk.in_clause(joined.split()[:2])


def _setting(opening: str, future: bool, under_way: bool) -> str | None:
    """Why the phrases before the roller put the roll somewhere other than here and now."""
    if marks.HABIT.search(opening) and not (under_way and _STORY.search(opening)):
        return "example"
    if future and _DATED.search(opening):
        return "later"
    phrases = _CLAUSES.split(opening) if future or not under_way else []
    if any(_AWAITED.match(phrase) for phrase in phrases):
        return "condition"
    return "unclear" if any(_ELSEWHERE.match(phrase) for phrase in phrases) else None


def _of_the_apposition(case: Case, tail: str) -> str | None:
    """After a comma, dice are asked for if they end the sentence, or if it tells of a deed: `He dives, ...`"""
    opening = _opening(case, case.anchor.at)
    deed = _STORY.search(opening) is not None and not _BYGONE.search(opening)
    if (why := _setting(opening, future=False, under_way=deed)) not in (None, "unclear"):
        return why
    return "mention" if not deed and _GOING_ON.search(tail) and not _GO_AHEAD.fullmatch(opening) else None
