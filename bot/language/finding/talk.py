"""The marks of talk about dice: the past, a condition, a negation, an example, a question.

Each check gives the name of a reason, which is a phrase in `language.toml`. Words are weighed by their place: anything
may be said in the story around a request, but little in the clause that holds the verb *roll*.
"""

import re
from collections.abc import Sequence

from bot.language.tokens import vocabulary


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_TURN = "(?:week|time|session|turn|round|post|month|year|game|scene)"
_THEN = rf"(?:last {_TURN}|yesterday|earlier|previous(?:ly)?|ago|the other (?:day|night))"
_NO_REAL_CONDITION = (
    r"(?:it|that|this)(?:'?s| is) (?:ok|okay|alright|all right|fine|allowed)|i may|possible|memory serves|only\b",
    r"you (?:please|would|could|can|will|like|don't mind)\b(?! (?!roll|please)\w)|(?:nobody|no one) (?:minds|objects)",
    r"(?:i|my \w+)(?:'ve|'m)? (?:\w+ ){1,4}(?:right|correct)|(?:(?:i|it|he|she|a|it's a|this|that) )?botch",
)
_IF = r"(?:if|unless|in case(?! of a? ?botch|[:,])|provided|providing|assuming|in the event|as long as|supposing)"
_CONDITION = _any(
    rf"\b{_IF}\b(?! (?:{'|'.join(_NO_REAL_CONDITION)}))",
    r"(?:^|, |and |but )(?:on an? (?:success|hit|miss|failure|fail)|failing that|otherwise)\b(?=[,:]| roll| i\b)",
    r"(?:^|, |and |but )should (?:he|she|it|they|the|that|this|any\w+|some\w+) (?!roll|be\b)",
)
# `to see if`, `wonders if` and `as if` set no condition.
_WONDERING = _any(
    r"\b(?:see|check|know|wonder|ask|tell|find\w* out|work\w* out|figur\w+ out|sure|determin|notic|sens|decid|remember"
    r"|recall|learn|test|spot|hear|discover|guess|sorry|apolog)\w*(?: \w+){0,2} $",
    r"\b(?:as|even|damned|what) $",
)

# Before a colon or a bracket, or on the line before. These may be story, so only talk of rolling and writing counts.
_AROUND = {
    "example": _any(
        r"for (?:example|instance|reference)|\be\.? ?g\b|(?:^|\b(?:an|some|few|two|another|quick|the|this) )examples?\b(?! of (?:h|th))",
        r"such as\W*$|\b(?:syntax|format|wording|command|formula)(?: \w+){0,3} (?:is|are|goes|be)\b|^(?:syntax|format|usage)\b",
        r"\b(?:(?:some|any)?things?|stuff|lines?|requests?|looks?|it|them|rolls?) like(?: this| so| these)?\W*$",
        r"(?:^|, )(?:like(?: this| so)?|say)\W*$|hypothetical|in theory|according to|house ?rule|\bthe rule (?:is|for)",
        r"\b(?:you|you'd|you'll|people|players|we|anyone)(?: \w+){0,3} (?:type|write|send|put|e?mail|post)\b(?: \w+){0,6}\W*$",
        r"^(?:just |simply )?(?:type|write|send|e?mail|put|try (?:typing|sending|writing)|suppose|imagine|let's say|compare)\b",
        r"^odds\b|\b(?:odds|chances?|probability) (?:of|on|with|for)\W*$|^(?:practi[sc]e|tip|hint|reminder|fyi)\b",
        r"\btell the bot|\bthe bot (?:\w+ )?(?:\w+s|will|can)\b|\b(?:rules?|\w*book|manual|guide|page \d+) (?:says?|gives?|lists?|has|calls)\b[^.]*[:,] *$",
        r"\bhow (?:to|you|i|we) (?:\w+ )?(?:roll|ask|write|do it)|\b(?:would|could|might)(?: \w+)? (?:be|roll|use|look)\W*$",
        r"\b(?:usually|normally|always|typically)(?: \w+)? (?:roll|use)|\b(?:my|i) (?:suggest|propos|recommend)",
    ),
    "past": _any(
        r"\b(?:i|we|you|bot|i've|i'd|who)(?: (?!forgot|not|never|haven't|hadn't)\w+){0,2} (?:rolled|typed|mistyped)\b"
        r"(?! (?:under|over|out|away|to|onto|off|behind|into|across|aside|clear|down|my eyes))",
        r"\b(?:i|we|you)(?: \w+)? (?:sent|wrote|posted|got|had|asked for|tried|used)(?: (?:this|was|in|it))?\W*$",
        r"\b(?:i|we)(?: \w+)? (?:sent|wrote|posted|tried|mailed|put) (?:this|these|the following)\b|\bbot (?:\w+ )?\w+ed\b",
        r"\b(?:that|this|it|here) was (?:my|the|his|her) (?:roll|request|pool)|\broll (?:\w+ ){0,2}(?:on|from) \w+day\b",
        r"\b(?:what|one|line|roll|request) (?:that )?(?:i|we|you|he|she) (?:\w+ )?(?:sent|wrote|posted|got|asked|made|used)\b",
        r"\brolled(?: this| that| it| these)?\W*$|\b(?:roll|pool|request)s?(?: \w+){0,3} (?:was|were)\W*$",
        r"^(?:\w+ )?results?\b|\b(?:roll|dice) results?|(?<!the )(?<!a )\bbotched\b|\b(?:wrote|replied|(?:mail|post|bot|line|message) (?:said|read|was)):\W*$",
        rf"^(?:\w+ )?{_THEN}(?:'s)?(?: (?:it )?was)?[:,] *$|\b{_THEN}(?:'s)? (?:\w+ )?(?:roll|dice|request)|\brolls? (?:\w+ ){{0,2}}{_THEN}",
        r"\bfor the record|^recap\b|\brolls so far|\b(?:my|the|that) (?:last|old|original) (?:roll|request)",
    ),
    "negation": _any(
        r"\b(?:don'?t|do not|never|not|no need (?:to|for)|won'?t|shouldn't)(?: (?!to\b|forget)\w+){0,2} roll(?:ing|ed)?\b"
        r"(?! (?:over|away|under|off|yet))",
        r"^(?:please )?(?:ignore|disregard|cancel|scratch|void) (?:th|my|it)|\bnot (?:a request|for real)\b|\bdon'?t roll yet",
        r"\b(?:instead of|rather than|(?<!or )(?<!why )not)\W*$|\bhold off\b",
    ),
    "later": _any(
        rf"^(?:\w+ ){{0,2}}next {_TURN}\b|\b(?:later|tomorrow|next {_TURN})\b.*\broll|\broll.*\b(?:later|tomorrow|next {_TURN})\b"
    ),
    "status": _any(
        r"\b(?:(?:my|his|her|dice|usual|common|'s) pools|stats|(?:my|character) sheet|(?:usual|common|saved|regular) rolls)\b[^.]{0,20}$",
        r"\b(?:best|worst|biggest|usual) (?:dice )?pool|^pools\b",
    ),
}
# What follows one of these is a fresh start: `I botched last time, so here goes`.
_PIVOT = re.compile(r".*\b(?:now|this time|so here|here goes|again|anyway|retry|correction|corrected|instead(?! of))\b")
_POINTING = re.compile(
    r"\b(?:this is (?:what|how|just|only|not)|like this|following|below|here(?:'s| is| are)|examples?|roll (?:this|these))\b"
)
_IN_THAT_CASE = re.compile(r"^then\b|\bin (?:that|which) (?:case|event)")
_RETRACTING = re.compile(
    r"\W*(?:(?:actually|wait|no|oh|oops|sorry|but|please|hmm|on second thoughts?)\W+)*"
    r"(?:(?:scratch|ignore|cancel|disregard|forget|strike) (?:that|this|it|the above)(?: roll| one)?\b(?! \w)|never ?mind\b(?! \w)"
    r"|(?:don'?t|do not) (?:actually |really )?roll(?: (?:that|this|it|these|those|them|yet)\b|\W*$)|just kidding"
    r"|(?:(?:that|this|it)(?:'s| is| was) )?(?:(?:just |only )(?:an example|for reference)|not a (?:real )?(?:roll|request))"
    r"|(?:that's|that is|that was|is|was) (?:what|how) (?:i|you|we) (?:\w+ )?(?:rolled|sent|typed|write|type|send|ask))"
)

# In the clause of the verb itself.
_IN_THE_CLAUSE = {
    "negation": vocabulary(
        """not never no without instead rather don't dont won't wont can't cant cannot didn't didnt doesn't shouldn't
        wouldn't needn't isn't aren't couldn't nobody stop avoid skip refuse hate"""
    ),
    "past": vocabulary(
        "was were had did been used told said meant wanted tried forgot remember kept made after already"
    ),
    "condition": vocabulary("when whenever once before until whether"),
    "later": vocabulary("later tomorrow eventually next"),
    "example": vocabulary(
        """would could should might may can must usually always normally typically ever often sometimes maybe perhaps
        probably either you you'd you'll you're we'd they people players mages vampires everyone everybody anyone someone
        all who how why what which that about of by than like says think thinking suggest supposed means allows lets
        he'd she'd i'd is are keep keeps love prefer"""
    ),
}
_INTENDING = _any(
    r"(?:i'd|i would|he'd|she'd|would) (?:like|love|better)|\w+ (?:is|am|are) (?:going|about|now|also)\b|\bis$|here is",
    r"(?:think|guess|suppose) (?:i'll|i will|i need|i have|i'd better)|(?:may|might) as well|\ball right|\bi must",
    r"no (?:choice|option)|\bof course|\bthat (?:means|calls for)|\b(?:a )?point of",
)
_PLEASING = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|u|the bot|someone|we)(?: mind)?|(?:can|could|may) i|if you (?:could|would|can))\b"
)

# From the dice onward.
_LABELLED = re.compile(r"\bto \w|\bfor \w|#| - |\"")
_AFTER = {
    "condition": _any(
        r"\b(?:when|whenever|once|as soon as) (?!you (?:can|get|have))(?:he|she|it|they|the|i|we|you|\w+ \w+s)\b"
    ),
    "past": _any(
        rf"\b{_THEN}\W*$|\b(?:that|which) was\b|\bthat's what\b|\b(?:and|but|which|i) (?:i |he |she |it |still )?(?:botched|failed|got|rolled|blew|came up)\b"
    ),
    "later": _any(rf"\bnext {_TURN}\b|\b(?:tomorrow|later|not yet)\W*$"),
}
_FOR_EXAMPLE = _any(
    r"for (?:example|instance)|\bto the bot\b|\bin (?:the|your) (?:subject|mail|post)|\bor (?:similar|whatever|something)\W*$|\d ?%|\bfor you\W*$"
)
_CLAUSE_MARK = (
    r"whether|if|what|who|whoever|whatever|that(?! \w+ (?:is|was|seems))|which|before|while|because|since|as|where|how|why|when|so|and"
    r"|but|until|he|she|it|they|there|i|we|anyone|anything|something|someone|difficulty|diff|pool|target|hope|hoping|think"
)
_COMMENT = re.compile(
    rf"(?:(?!(?:{_CLAUSE_MARK}) (?![\d:=]|of\b))[\w+@'=/]+,? )+?(?:(?P<being>is|are)|was|were|isn't|wasn't|seem(?:s|ed)|sounds|feels|felt|would)\b(?! (?:a )?\d)"
    r"(?P<judged> (?:too|an?|not|what|how|the|just|way|so|pretty|really|very|harsh|fair|hard|easy|brutal|fine|right|\w+ly)\b)?"
)
_ANNOUNCING = re.compile(
    r"(?:^|[:,] |\b(?:i'?m|i am|i'll|i will|i|please|like to) )roll(?:ing)?(?: (?:to|for|please|it|this|that|now)\b|[.:!]*$)"
)
_STATUS = re.compile(
    r"\b(?:wp|willpower|health|quint\w*)\W{0,2}\d+ ?/ ?\d.{0,60}\b(?:wp|willpower|health|quint|paradox)"
)
_MENTIONING = re.compile(r"\b(?:like|as|is|was|the|a|put|write|type|wrote|typed|of|brackets?) *$")
_GAME_TALK = re.compile(
    r"\b(?:botch\w*|dice pools?|rules|\w*book says|edition|bot|successes|xp|(?:that|the|your|hard|easy|bad|good) roll)\b"
)
_PREDICATES = vocabulary(
    """is was are were isn't wasn't would wouldn't seems seemed sounds feels felt looks means meant gives gave works worked
    has had does doesn't don't did didn't should could might can can't will won't came comes got gets went goes failed fails
    botched botches succeeded beats makes made sucks rolled covers counts applies averages tends used takes only
    instead yesterday earlier last ago anymore usually always never every hardly rarely really just still"""
)


def condition(folded: str) -> bool:
    found = _CONDITION.finditer(folded)
    return any(not _WONDERING.search(folded, max(0, match.start() - 40), match.start()) for match in found)


def around(folded: str) -> str | None:
    """Why the words that lead up to dice make them talk."""
    folded = folded[-300:]
    if condition(folded):
        return "condition"
    fresh = folded[pivot.end() :] if (pivot := _PIVOT.match(folded)) else folded
    return next((why for why, marks in _AROUND.items() if marks.search(fresh if why == "past" else folded)), None)


def introduces(folded: str) -> str | None:
    """Why a sentence makes the dice in the next one talk."""
    end = folded.rstrip(" \"')]")
    if end.endswith((":", "...")):
        return around(folded)
    if end.endswith((".", "!", "?")):
        why = around(folded) if _POINTING.search(folded) else None
        return why if why in ("example", "negation", "past") else None
    why = around(folded)
    return why if why in ("example", "negation", "past") or (why == "condition" and _CONDITION.match(folded)) else None


def depends(before: str, folded: str) -> bool:
    """Whether a sentence takes up the condition in the one before: `If he shoots, I dodge. In that case, roll`."""
    return (_IN_THAT_CASE.search(folded) is not None) and (condition(before) or before.endswith("?"))


def retracts(folded: str) -> bool:
    return _RETRACTING.match(folded) is not None


def asks_politely(folded: str) -> bool:
    return _PLEASING.search(folded) is not None


def in_clause(words: Sequence[str], politely: bool = False) -> str | None:
    """Why the words before the verb, in its own clause, make it talk. To the bot, `can you roll` is an order."""
    clause = _PLEASING.sub("", " ".join(words)) if politely else " ".join(words)
    left = _INTENDING.sub("", clause).split()
    return next((why for why, marks in _IN_THE_CLAUSE.items() if not marks.isdisjoint(left)), None)


def after(folded: str) -> str | None:
    """Why the words from the dice onward make them talk. A label may tell of any time."""
    if condition(folded):
        return "condition"
    plain, aside = _LABELLED.split(folded, maxsplit=1)[0], folded.partition(",")[2]
    why = next((why for why, marks in _AFTER.items() if marks.search(plain)), None)
    if why or (_AFTER["past"].search(aside) and not _LABELLED.search(aside)):
        return why or "past"
    return "example" if _FOR_EXAMPLE.search(folded) else None


def is_commented_on(folded: str, whole: bool) -> bool:
    """Whether dice and their label are the subject of a verb: `dex+dodge for that jump seems harsh`."""
    found = _COMMENT.match(folded)
    return found is not None and not (whole and " to " in found[0] and found["being"] and not found["judged"])


def announces_a_roll(folded: str) -> bool:
    """Whether a sentence without dice says that some are coming: `Rolling to dodge.`"""
    return _ANNOUNCING.search(folded) is not None and not around(folded) and not after(folded)


def status(folded: str) -> str | None:
    return "status" if _STATUS.search(folded) else None


def beside(before: str, after: str, casual: bool) -> str | None:
    """Why a bracket is only mentioned by its sentence. Round brackets are `casual`: any talk of dice may have them."""
    if (
        _FOR_EXAMPLE.search(after)
        or _MENTIONING.search(before)
        or (not before and is_predicate(after.partition(" ")[0]))
    ):
        return "example"
    if _AFTER["past"].search(after) and (casual or _GAME_TALK.search(after)):
        return "past"
    return "mention" if casual and _GAME_TALK.search(f"{before} {after}") else None


def is_predicate(word: str) -> bool:
    """Whether a word after dice makes them the subject of a remark, as in `dex+dodge is hard`."""
    return word in _PREDICATES
