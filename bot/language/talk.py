"""The marks of talk about dice: the past, a condition, a negation, an example, a question.

Each check gives the name of a reason, which is a phrase in `language.toml`. Words are weighed by their place: anything
may be said in the story around a request, but little in the clause that holds the verb *roll*.
"""

import re
from collections.abc import Sequence

from bot.language.tokens import vocabulary

_WHEN = r"last (?:week|time|session|turn|round|post|month|year|game|scene|one)|yesterday|earlier|previous(?:ly)?|ago"
_POLITELY = (
    r"(?:it's|it is|that's|that is|this is|its|thats) (?:ok|okay|alright|all right|fine|allowed)|i may|possible"
    r"|you (?:please|would|could|can|will|like|don't mind)\b(?! \w)|you(?:'d| would) be so|(?:nobody|no one) (?:minds|objects)"
    r"|(?:i|my \w+) (?:have|has|am|is|read|remember|recall|understand|counted|did) .{0,20}(?:right|correct)|memory serves"
)
_IF = rf"(?:if|unless|in case|provided(?: that)?|providing|assuming|in the event|as long as|supposing)\b(?! (?:{_POLITELY}))"
_NOT_A_CONDITION = vocabulary(
    """see sees seeing check checks checking know knows wonder wonders wondering ask asks tell out as even sure determine
    notice sense decide remember recall learn test spot hear discover guess"""
)
_CONDITION = re.compile(rf"(?:(\w+) )?\b{_IF}|(?:^|, |and |but )should (?:he|she|it|they|the|that|this|any\w+|some\w+)\b")
_COURTEOUS_IF = re.compile(r"if (?:i |it |he |she |a |it's a )?botch")
_PIVOT = re.compile(r".*\b(?:now|this time|so here|here goes|again|anyway|retry|correction|corrected|for real|instead)\b")
_HOST = {
    "example": r"for (?:example|instance|reference)|\be\.? ?g\b|\bexamples?\b|such as\W*$|\bsyntax|\bformat\b|hypothetical"
    r"|(?:something|things?|stuff|lines?|requests?|looks?|it|rolls?) like(?: this| so| these)?\W*$|(?:^|, )(?:like(?: this| so)?|say)\W*$"
    r"|\b(?:you|you'd|you'll|to|just|can|simply|people|players|we)(?: \w+){0,2} (?:type|write|send|put|e?mail|post)\b[^.,]*$(?<=\W)"
    r"|^(?:just )?(?:type|write|send|e?mail|put|try (?:typing|sending|writing)|suppose|imagine|let's say|compare)\b"
    r"|\bodds\b|\b(?:chances?|probability) (?:of|on|with)\W*$|^practi[sc]e\W*$|in theory|\bthe bot (?:\w+ )?(?:\w+s|will|can)\b"
    r"|\b(?:book|rules?|rulebook|manual|guide|page \d+) (?:says?|gives?|lists?|has|calls)|according to|house ?rule|\bthe rule"
    r"|\bhow (?:to|you|i|we) (?:\w+ )?(?:roll|ask|write|do it)|\b(?:would|could|might)(?: \w+)? (?:be|roll|use|look)\W*$"
    r"|\b(?:usually|normally|always|typically)(?: \w+)? (?:roll|use)|\breminder\b|\bfyi\b",
    "past": r"\b(?:i|we|you|bot|i've|i'd|who)(?: (?!forgot|not|never|haven't|hadn't)\w+){0,2} (?:rolled|botched|typed|mistyped)\b"
    r"(?! (?:under|over|out|away|to|onto|off|behind|into|across|aside|clear|down|my eyes))"
    r"|\b(?:i|we|you)(?: \w+)? (?:sent|wrote|posted|got|had|asked for|tried|used)(?: (?:this|was|in|it))?\W*$|\brolled(?: \w+)?\W*$"
    r"|\b(?:roll|pool|request|mail|post)s?(?: \w+){0,3} (?:was|were)\b|\bresults?\b|\bbotched\b|\b(?:wrote|replied)\W*$"
    rf"|\b(?:{_WHEN})(?:'s)?(?: (?:rolls?|was|it was))?\W*$|\b(?:{_WHEN})\b.*\b(?:roll|dice)|\b(?:roll|dice)\w*\b.*\b(?:{_WHEN})\b"
    r"|\bfor the record|\brecap\b|\bso far\W*$",
    "negation": r"(?:\bdon'?t|\bdo not|\bnever|\bnot|\bno need (?:to|for)|\bwon'?t|\bshouldn't)(?: (?!to\b)\w+){0,2} roll(?:ing)?\b"
    r"(?! (?:over|away|under|off))|^(?:please )?(?:ignore|disregard|cancel|scratch|void)\b|\bnot (?:a request|yet|for real)\b"
    r"|\b(?:instead of|rather than|not)\W*$",
    "later": r"\bnext (?:turn|round|week|time|post|session)\b|\b(?:later|tomorrow)\b.*\broll|\broll.*\b(?:later|tomorrow)\b",
    "status": r"\b(?:pools|stats|sheet|(?:usual|common|saved|standard|regular) rolls)\W*$|\b(?:best|worst|biggest|usual) (?:dice )?pool"
    r"|\b(?:wp|willpower|health|quint\w*)\W{0,2}\d+ ?/ ?\d",
}
_HOST_PATTERNS = {reason: re.compile(pattern) for reason, pattern in _HOST.items()}
_POINTING = re.compile(r"\b(?:this|these|following|below|here's|here is|here are|examples?|next line)\b")
_RETRACTED = re.compile(
    r"\W*(?:(?:actually|wait|no|oh|oops|sorry|but|please|hmm|on second thoughts?)\W+)*"
    r"(?:(?:scratch|ignore|cancel|disregard|forget|strike) (?:that|this|it|the above)\b(?! \w)|never ?mind\W*$|just kidding"
    r"|(?:don'?t|do not) (?:actually |really )?roll(?: (?:that|this|it|these|those|them|yet)\b|\W*$)|not yet\W*$"
    r"|(?:that's |that is |this is |that was )?(?:just |only )(?:an example|for reference)|(?:that's |this is )?not a (?:real )?(?:roll|request)"
    r"|(?:that's|that is|that was|is|was) (?:what|how) (?:i|you|we) (?:\w+ )?(?:rolled|sent|typed|write|type|send|ask))"
)

# In the clause of the verb itself.
_VERB = {
    "negation": vocabulary(
        """not never no without instead rather don't dont won't wont can't cant cannot didn't didnt doesn't shouldn't
        wouldn't needn't isn't aren't couldn't nobody stop avoid skip refuse hate"""
    ),
    "past": vocabulary("was were had did been used told said meant wanted tried forgot remember kept made after already"),
    "condition": vocabulary("when whenever once before until whether"),
    "later": vocabulary("later tomorrow eventually next"),
    "example": vocabulary(
        """would could should might may can must usually always normally typically ever often sometimes maybe perhaps
        probably either you you'd you'll you're we'd they people players mages vampires everyone everybody anyone someone
        all who how why what which that about of by than like says think thinking suggest supposed means allows lets
        he'd she'd i'd is are keep keeps love prefer"""
    ),
}
_INTENDING = re.compile(
    r"(?:i'd|i would|he'd|she'd|would) (?:like|love|better) (?:to|a)?|i'd better|(?:i|he|she|\w+) (?:is|am|are) (?:going|about|now|also)\b"
    r"|(?:i )?(?:think|guess|suppose) (?:i'll|i will|i need|i have|i'd better)|\bis$|(?:may|might) as well|\ball right|\bi must|here is"
    r"|no (?:choice|option)(?: but)?|\bof course|\bthat (?:means|calls for)"
)
_PLEASING = re.compile(r"\b(?:(?:can|could|would|will) (?:you|u|the bot|someone|we)|(?:can|could|may) i|would you mind)\b")
_PREDICATES = vocabulary(
    """is was are were isn't wasn't would wouldn't seems seemed sounds feels felt looks means meant gives gave works worked
    has had does doesn't did didn't should could might can can't will won't came comes got gets went goes failed fails
    botched botches succeeded beats makes made sucks rolled covers counts applies averages tends used takes needs only
    instead yesterday earlier last ago anymore usually always never every"""
)
_TAIL_PAST = re.compile(rf"\b(?:{_WHEN})\W*$|\b(?:and|but|which|i) (?:i |he |she |it |still )?(?:botched|failed|got|rolled|blew|came up)\b")
_TAIL_EXAMPLE = re.compile(r"for (?:example|instance)|\bto the bot\b|\bin (?:the|your) (?:subject|mail|post)|or (?:similar|whatever|something)")
_TAIL_LATER = re.compile(r"\bnext (?:turn|round|week|time|post|session)\b|\b(?:tomorrow|later|not yet)\W*$")
_TAIL_WHEN = re.compile(r"\b(?:when|whenever|once|as soon as) (?!you (?:can|get|have))(?:he|she|it|they|the|i|we|you|\w+ \w+s)\b")
_STATUS = re.compile(r"\b(?:wp|willpower|health|quint\w*)\W{0,2}\d+ ?/ ?\d.*\b(?:wp|willpower|health|quint|paradox)")
_MENTIONING = re.compile(r"\b(?:like|as|is|was|the|a|put|write|type|wrote|typed|of|says?|said|brackets?)\W*$(?<![,.\"])")
_GAME_TALK = re.compile(r"\b(?:botch\w*|pools?|rules?|book|edition|bot|successes|xp|sheet|rolled|(?:that|the|his|her|your) roll)\b")
_GOVERNING = vocabulary("of on about than for with from in between like says said as was were or to only has had got")
_LABELLED = re.compile(r"\bto \w|\bfor \w|#| - |\"")


def condition(folded: str) -> bool:
    return any(
        match[1] not in _NOT_A_CONDITION and not _COURTEOUS_IF.search(folded, match.start(), match.end() + 16)
        for match in _CONDITION.finditer(folded)
    )


def around(folded: str) -> str | None:
    """Why the words that lead up to dice make them talk. They may be story, so only talk of rolling counts."""
    if condition(folded):
        return "condition"
    if pivot := _PIVOT.match(folded):
        folded = folded[pivot.end() :]
    return next((reason for reason, pattern in _HOST_PATTERNS.items() if pattern.search(f"{folded} ")), None)


def introduces(folded: str) -> bool:
    """Whether a sentence leads into the next."""
    end = folded.rstrip(" \"')]")[-1:]
    return end not in ".!?" or folded.endswith("...") or _POINTING.search(folded) is not None


def retracts(folded: str) -> bool:
    return _RETRACTED.match(folded) is not None


def asks_politely(folded: str) -> bool:
    return _PLEASING.search(folded) is not None


def verb(words: Sequence[str]) -> str | None:
    """Why the words before the verb, in its own clause, make it talk."""
    left = _INTENDING.sub("", " ".join(words)).split()
    return next((reason for reason, marks in _VERB.items() if not marks.isdisjoint(left)), None)


def without_politeness(words: Sequence[str]) -> list[str]:
    return _PLEASING.sub("", " ".join(words)).split()


def after(folded: str) -> str | None:
    """Why the words from the dice onward make them talk."""
    plain = _LABELLED.split(folded, maxsplit=1)[0]
    if condition(folded) or _TAIL_WHEN.search(plain):
        return "condition"
    if _TAIL_PAST.search(plain) or _TAIL_PAST.search(folded.partition(",")[2]):
        return "past"
    return "example" if _TAIL_EXAMPLE.search(folded) else "later" if _TAIL_LATER.search(plain) else None


def is_predicate(word: str) -> bool:
    """Whether a word after dice makes them the subject of a remark, as in `dex+dodge is hard`."""
    return word in _PREDICATES


def status(folded: str) -> str | None:
    return "status" if _STATUS.search(folded) else None


def beside(before: str, after: str, casual: bool) -> str | None:
    """Why a bracket is only mentioned by its sentence. Round brackets are `casual`: any talk of dice may have them."""
    if _TAIL_EXAMPLE.search(after) or _MENTIONING.search(before) or (not before and is_predicate(after.partition(" ")[0])):
        return "example"
    if _TAIL_PAST.search(after) and (casual or _GAME_TALK.search(after)):
        return "past"
    return "mention" if casual and _GAME_TALK.search(f"{before} {after}") else None


def governs(word: str, first: str) -> bool:
    """Whether the word before dice makes them the object of a remark: `the trouble with dex+dodge`, `dodging is 4d`."""
    return word in _GOVERNING or (word in ("is", "be") and first not in ("that", "this", "so", "it", "my", "roll"))
