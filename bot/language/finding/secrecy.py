"""Hints that a roll is meant to be hidden. They are asked about, since a public roll cannot be hidden again."""

import re

from bot.language.tokens import any_of, fold, tidy, visible, vocabulary

_IT = r"(?:this|that|it|these|them|this one|(?:the|this|these|that|my) (?:result|roll|outcome|dice)s?)"
_HUSHED = r"(?:secret|private|hidden|blind|confidential|quiet)"
_HUSHEDLY = r"(?:secretly|privately|quietly|in (?:secret|private|confidence))"
_KEEPER = r"(?:st|gm|dm|storyteller)"
_DO_NOT = r"(?:don'?t|do not|not to|never|rather not)"
_OTHERS = r"(?:others?|players|group|party|rest|nobody|no one|anyone|everyone)(?: else)?"
_MUST_NOT = r"(?:shouldn't|should not|mustn't|must not|don't|didn't|can't|not|to|should|needs to)"

# These are compiled when first used, which most mails never come to.
_OF_THE_ROLL = any_of(rf"""
    \b{_HUSHED} (?:\w+\+\w+ |\w+ (?=roll|check))?(?:roll|dice|check(?! (?:of|on)\b)|result)s?\b
    \b{_HUSHEDLY} roll
    \broll\w* (?:(?:this|it|that|these|them|one|for me) ){{0,2}}(?:{_HUSHEDLY}|blind|hidden|behind the screen)
    \b(?:roll|result|outcome|dice)s? (?:\w+ ){{0,3}}(?:{_HUSHED}\b(?! \w)|to (?:me|the {_KEEPER}) (?:only|alone))
    \b{_DO_NOT} (?:post|announce|publish|share|show|reveal|tell|send)\b[^.!?]{{0,25}}\b(?:roll|result|outcome|list)
    \b{_KEEPER}(?:'s)?[ -](?:eyes )?only\b(?! \w+s\b)
    \b(?:only|just) (?:to|for) (?:the )?{_KEEPER}\b
    \bhide (?:the|this|my) (?:roll|result)
    \b(?:roll|result|send|keep|reply|answer)\w* (?:\w+ ){{0,3}}off[ -](?:the )?list\b
    \boff[ -]list,? (?:roll|please)
    \bnot (?:on|to|for) the (?:list|group)\b(?! of)
""")
_OF_THE_MAIL = any_of(rf"""
    \b(?:keep|mak|leav)(?:e|ing)? {_IT} (?:\w+ )?(?:{_HUSHED}|between|to yourself|from\b|off\b|under wraps|hush)
    \bbetween (?:us|ourselves|you and (?:me|i)|me and)\b(?:\W*$|[,:.!]| please| only| the {_KEEPER})
    \beyes only\b|\bon the (?:quiet|down ?low|q\.?t)
    \b{_DO_NOT} (?:post|announce|publish|share|reveal|broadcast)\b
    \b{_DO_NOT} (?:tell|show|let) (?:the {_OTHERS}|any|every|them|\w+ (?:know|see))
    \b{_OTHERS} (?:\w+ )?{_MUST_NOT} (?:\w+ )?(?:know|see|find out)
    \b\w+ (?:mustn't|must not|shouldn't|should not|is not to) (?:know|see|find out)\b(?! \w+ \w)
    \b(?:don'?t|do not) want (?:\w+ ){{1,3}}(?:to (?:know|see)|knowing|seeing)
    \b(?:this|it|one)(?: is|'s| should be| stays) (?:a )?{_HUSHED}\b(?! (?!please|one)\w)
    \b(?:just|only) (?:to|tell) me\b|\bnot (?:for )?(?:the others|everyone)
    (?:^|[.!?,:;(\[\n-] ?)(?!quiet)(?:{_HUSHED}|{_HUSHEDLY}|shh+|psst)(?: please| pls| one)? ?(?:$|[.!,:;)\]\n-])
    \b(?:reply|answer|tell me|send|let me know|do) (?:\w+ ){{0,2}}(?:privately|in private)
    \bwhisper (?:it|this|me|the result)
""")
_SPEECH = r'"[^"\n]{1,400}"'
_PURPOSE = (  # of the deed, straight after its dice
    r" to keep(?:(?<=\d to keep)|(?<=\d[d,)] to keep)|(?<=dice to keep)|(?<=wp to keep))"
    r" (?:it|that|them) (?!between|off[ -](?:the )?list)\w+"
)
_STEMS = vocabulary(
    "secre priva hid blind confid quiet only just list not nob one never n't dont betw keep whisp shh psst low screen"
)
_NOUNS = ("roll", "dice", "check", "result", "outcome", "list", "group", "only", "just")
_WRAP = r"\n(?<=[\w, ]\n)(?=[a-z]+ |(?:us|me|list|this|it)\b)"


def _may_hint(folded: str, to_the_bot: bool) -> bool:
    holds = folded.__contains__
    return (to_the_bot or any(map(holds, _NOUNS))) and any(map(holds, _STEMS))


def hint(text: str, to_the_bot: bool) -> str | None:
    """The first hint. In a story only words about the roll count, and in speech none do."""
    folded = fold(visible(text))
    if not _may_hint(folded, to_the_bot):
        return None
    folded = re.sub(_PURPOSE, " ", re.sub(_SPEECH, " ", re.sub(_WRAP, " ", folded)))
    sentences = re.split(r"\s(?<=[.!?]\s)", folded)
    unspoken = "\n".join(sentence for sentence in sentences if _may_hint(sentence, to_the_bot))
    found = re.search(_OF_THE_ROLL, unspoken) or (re.search(_OF_THE_MAIL, unspoken) if to_the_bot else None)
    return tidy(found[0]).strip(".!?,:;()[]- ") if found else None
