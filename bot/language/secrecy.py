"""Hints that a roll is meant to be hidden. They are asked about, since a public roll cannot be hidden again."""

import re

from bot.language.tokens import fold, tidy

_IT = r"(?:this|that|it|these|them|this one|(?:the|this|these|that|my) (?:result|roll|outcome|dice)s?)"
_HUSHED = r"(?:secret|private|hidden|blind|confidential|quiet)"
_KEEPER = r"(?:st|gm|dm|storyteller)"
# These are compiled when first used, which most mails never come to.
_OF_THE_ROLL = (
    rf"\b{_HUSHED} (?:\w+[ +]+){{0,2}}(?:roll|dice|check|result)s?\b|\b(?:secretly|privately|quietly) roll"
    r"|\broll\w* (?:(?:this|it|that|these|them|one|for me) ){0,2}(?:secretly|privately|quietly|blind|hidden|in (?:secret|private)|behind)"
    rf"|\b(?:roll|result|outcome|dice)s? (?:\w+ ){{0,3}}(?:{_HUSHED}\b(?! \w)|to (?:me|the {_KEEPER}) (?:only|alone))"
    r"|\b(?:don'?t|do not|not to|never) (?:post|announce|publish|share|show|reveal|tell|send)\b[^.!?]{0,25}\b(?:roll|result|outcome|list)"
    rf"|\b{_KEEPER}(?:'s)?[ -](?:eyes )?only\b|\b(?:only|just) (?:to |for )?(?:the )?{_KEEPER}\b|\bhide (?:the|this|my) (?:roll|result)"
    r"|\b(?:roll|result|send|keep|reply|answer)\w* (?:\w+ ){0,3}off[ -](?:the )?list\b|\boff[ -]list,? (?:roll|please)|\bnot (?:on|to|for) the (?:list|group)\b"
)
_OF_THE_MAIL = (
    rf"\b(?:keep|make|leave)\w* {_IT} (?:\w+ )?(?:{_HUSHED}|between|to yourself|from\b|off\b|under wraps|hush)"
    r"|\bbetween (?:us|ourselves|you and (?:me|i)|me and)\b(?:\W*$|[,:.!]| please| only| the (?:st|story))|\beyes only\b|\bon the (?:quiet|down ?low|q\.?t)"
    rf"|\b(?:don'?t|do not) (?:(?:post|announce|publish|share|reveal|broadcast)\b|(?:tell|show|let) (?:the (?:other|rest|group|part|play)|any|every|them|\w+ (?:know|see)))"
    r"|\b(?:others?|players|group|party|nobody|no one|anyone)(?: else)? (?:\w+ )?(?:shouldn't|should not|mustn't|must not|don't|can't|not|to|should|needs to) (?:\w+ )?(?:know|see|find out)"
    rf"|\b(?:this|it|one)(?: is|'s| should be| stays) (?:a )?{_HUSHED}\b(?! (?!please|one)\w)|\b(?:just|only) (?:to|for|tell) me\b|\bnot (?:for )?(?:the others|everyone)"
    rf"|(?:^|[.!?,:;(\[\n-] ?)(?:{_HUSHED}|privately|secretly|in (?:private|secret|confidence)|shh+|psst)(?: please| pls| one)? ?(?:$|[.!,:;)\]\n-])"
    r"|\b(?:reply|answer|tell me|send it|let me know) (?:\w+ ){0,2}(?:privately|in private)|\bwhisper (?:it|this|me|the result)"
)
_SPEECH = r'"[^"\n]{1,400}"'
_WORDS = (
    "secre",
    "priva",
    "hid",
    "blind",
    "confiden",
    "quiet",
    "only",
    "just",
    "list",
    "not",
    "n't",
    "dont",
    "between",
    "keep",
    "whisper",
    "shh",
    "psst",
    "no one",
    "nobody",
    "down",
)


def hints_secrecy(text: str) -> bool:
    """Whether a subject, or other words meant for the bot, hint that a roll is to be hidden."""
    return hint(fold(tidy(text)), to_the_bot=True) is not None


def hint(folded: str, to_the_bot: bool) -> str | None:
    """The first hint. In a story only words about the roll count, and in speech none do."""
    if not any(word in folded for word in _WORDS):
        return None
    unspoken = re.sub(_SPEECH, " ", folded)
    found = re.search(_OF_THE_ROLL, unspoken) or (re.search(_OF_THE_MAIL, unspoken) if to_the_bot else None)
    return tidy(found[0]).strip(".!?,:;()[]- ") if found else None
