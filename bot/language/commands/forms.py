"""The ways to write each command, as data.

A pattern covers a whole line, after `line.py` has taken off its marks and courtesies. Each named group becomes
the term of that name, as `terms.py` reads it. The first form that fits wins.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Form(NamedTuple):
    kind: str
    opens: str  # the words that its line can begin with
    pattern: str
    terms: Mapping[str, Any] = MappingProxyType({})  # those that the pattern may not give
    idiom: bool = False  # also something that people exclaim: "Saved!", "Close call."


POSSESSIVE = "'s"  # opens the forms that begin with a name
NARRATED = "-s"  # opens those that go on from a name with a verb

_WORD = r"[^\W_][\w'’.-]*"
WHO = rf"{_WORD}(?: {_WORD}){{0,3}}?"
_NAME = rf"[\"“]?(?P<name>{WHO})[\"”]?"
_CHARACTER = rf"[\"“]?(?P<character>{WHO})[\"”]?"
_OWNERS = rf"{_CHARACTER}(?:['’]s|(?<=s)['’])"
_AS = rf"(?:,? (?:as|for) {_CHARACTER})?"
_ASKS = "show list send my"
_ASK = r"(?:(?:show|list|send)(?: me)? )?(?:the |my |our )?"
_COUNT = r"(?:no\.? ?|number )?#? ?"
_ROLL = rf":? (?:(?:my |the )?(?:roll|botch(?: on)?) ?)?{_COUNT}(?P<number>\d{{1,9}})"
_CALL = rf" (?:the )?(?:call ?)?{_COUNT}(?P<call>\d{{1,9}})"
_THIS = r" (?:(?:this|that|the|my) (?:roll|botch|one)|this|that|it)"  # the roll that the mail replies to
_REPLIED = {"number": None}
_SHEET = r"(?:character |char )?sheet"

_AMOUNT = r"\+?\d{1,9}|an?|one|two|three|four|five|six|seven|eight|nine|ten"
_CHANGE = rf"(?P<change>{_AMOUNT}|all(?: of)?(?: my)?)"
_POINTS = r"(?:(?:more|extra) )?(?:(?:points?|pts?|dots?) (?:of )?)?(?:temp(?:orary)? )?"
_TRACKERS = r"(?:will ?power|will|wp|quint(?:essence)?|paradox|banality)\b"
_TRACKER = rf"{_POINTS}(?P<tracker>{_TRACKERS})(?: points?)?"
_LEVEL = r"(?: (?:health )?levels?| wounds?| health| points?)?"
_LEVELS = rf"{_LEVEL}(?: of)?(?:,? (?:(?P<aggravated>aggravated|agg)|lethal|bashing){_LEVEL})?(?: damage)?"
_HARM = rf"(?P<change>{_AMOUNT})(?= .*(?:level|wound|health|agg|lethal|bashing|damage)){_LEVELS}"
_PURPOSE = r"(?P<purpose> to \D+)?"
_PARADOX = rf"(?P<points>{_AMOUNT}) {_POINTS}paradox(?: points?)?"

_ST = r"(?:the )?(?:story ?teller|st|gm)"
_WHAT = r"(?P<what>[^\d]+?)(?: rolls?)?(?: for me)?"
_EXCUSE = r"(?:,? please)?(?:(?:[,;.]| [-–—])? (?:as |because |since |while )?I(?:['’]m|['’]ll| am| will) [^\d+]*)?"
_ON, _OFF = {"character": None, "on": True}, {"character": None, "on": False}

_DATED = (
    r"(?=[^:]{0,30}?(?:\d|day\b|tomorrow|now|once|week|month|fortnight|immediately"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)))"
)
_FROM = (
    r"(?:(?:starting|effective|with effect)(?: from| on)? |from |as of |as from |on (?!from |starting |in )"
    r"|(?=in |now$|today$|tomorrow$))"
)

_ADDRESS = r"[<(]?(?P<address>[^\s<>()@,;]+@[^\s<>()@,;]+\.[^\s<>()@,;]+)[>)]?"
_ROLE = r"(?P<storyteller>story ?teller|st|gm)"
_PLAYING = rf"(?:,? (?:playing|plays|who plays|as|(?:with )?character:?) {_CHARACTER})?"
_EMAIL = r"(?:e-?mail )?(?:address|e-?mail)"

_ANYONE = {"character": None}
_WOUNDS = {"character": None, "tracker": "wounds"}
_AWARD = {"number": None, "character": None}

FORMS = (
    Form("help", "help", r"help(?::? (?:(?:on|with|about|for) )?(?P<topic>.+))?"),
    Form("rules", f"rules house {_ASKS}", rf"{_ASK}(?:house )?rules(?::? (?:(?:on|about|for) )?(?P<topic>.+))?"),
    Form("recap", f"recap {_ASKS}", rf"{_ASK}(?:a )?recap"),
    Form("stats", f"stats statistics {_ASKS}", rf"{_ASK}(?:stats|statistics)"),
    Form("export", f"export {_ASKS}", rf"{_ASK}(?:public )?export"),
    Form("calls", f"calls open {_ASKS}", rf"{_ASK}(?:open )?calls"),
    Form("held", f"held {_ASKS}", rf"{_ASK}held(?: mails?)?", idiom=True),
    Form("roster", f"roster {_ASKS}", rf"{_ASK}roster|(?:show|list) (?:the )?players"),
    Form("orders", f"orders standing {_ASKS}", rf"{_ASK}(?:standing )?orders", idiom=True),
    Form("saved", f"saved {_ASKS}", rf"{_ASK}saved(?: rolls)?", idiom=True),
    Form("history", f"history {_ASKS}", rf"{_ASK}history(?::? (?P<filters>.+))?", {"words": ""}),
    Form("show", "show", rf"show(?: me)?{_ROLL}"),
    Form("game", "game", r"game(?: ?[:=] ?| )[\"“]?(?P<id>[\w-]+(?:[,:]? [\w'’&-]+|['’]s){0,6})[\"”]?"),
    # Sheets. `set`, and a sheet that is pasted under its keyword, are read by `sheets.py`.
    Form("sheet", f"sheet character {_ASKS}", rf"{_ASK}{_SHEET}(?: (?:(?:as|for|of) )?{_CHARACTER})?"),
    Form("sheet", POSSESSIVE, rf"{_ASK}{_OWNERS} {_SHEET}"),
    Form("unset", "unset", rf"unset (?:as|for) {_CHARACTER}: (?P<names>.+)"),
    Form("unset", "unset", r"unset (?P<names>rotes?:? .+?)", _ANYONE),
    Form("unset", "unset", rf"unset (?!spec)(?P<names>\D+?){_AS}"),
    *(
        Form(verb, verb, pattern, _ANYONE)
        for verb in ("lock", "unlock")
        for pattern in (
            rf"{verb} (?:the |my )?{_SHEET}(?: (?:(?:as|for|of) )?{_CHARACTER})?",
            rf"{verb} {_OWNERS} {_SHEET}",
            rf"{verb} (?:as )?{_CHARACTER}",
        )
    ),
    Form(
        "negate",
        "spend use",
        rf"\w+ (?:(?:a|one|1) )?{_POINTS}(?:will ?power|wp)(?: point)? to (?:cancel|negate|buy off|undo)"
        rf"(?:{_ROLL}|(?: (?:this|that|the|my))? botch)",
    ),
    # Trackers
    *(
        Form(kind, opens, rf"\w+ {amount}(?:,? (?:as|for|from) {_CHARACTER})?{_PURPOSE}", {"change": one})
        for kind, opens, one in (("spend", "spend lose", -1), ("gain", "gain regain", 1))
        for amount in (f"(?:{_CHANGE} ?)?{_TRACKER}", f"{_TRACKER}:? x?{_CHANGE}")
    ),
    *(
        Form(verb, verb, pattern, _WOUNDS)
        for verb, amount in (("hurt", f"(?P<change>{_AMOUNT})"), ("heal", rf"(?P<change>{_AMOUNT}|all|fully)"))
        for pattern in (
            rf"{verb} (?:me )?{amount}{_LEVELS}(?:,? (?:as|for|on) {_CHARACTER})?",
            rf"{verb} (?:as )?{_CHARACTER}:? (?:for |by )?{amount}{_LEVELS}",
        )
    ),
    Form("hurt", "take lose", rf"\w+ {_HARM}", _WOUNDS),
    Form("hurt", NARRATED, rf"{_CHARACTER} (?:takes|suffers|loses) {_HARM}", _WOUNDS),
    Form("heal", NARRATED, rf"{_CHARACTER} heals {_HARM}", _WOUNDS),
    Form("spend", NARRATED, rf"{_CHARACTER} (?:spends|loses) {_CHANGE} {_TRACKER}{_PURPOSE}"),
    Form("gain", NARRATED, rf"{_CHARACTER} (?:re)?gains {_CHANGE} {_TRACKER}"),
    Form("award", "award give add", rf"\w+ {_PARADOX} (?:for|on|to){_ROLL}", _AWARD),
    Form("award", "award give add", rf"\w+ {_PARADOX} (?:to|for) {_CHARACTER}(?: (?:for|on){_ROLL})?"),
    Form("award", "award give", rf"\w+ {_CHARACTER} {_PARADOX}(?: (?:for|on){_ROLL})?"),
    Form("award", "paradox", rf"paradox{_ROLL}:? ?(?P<points>\+\d{{1,9}})", _AWARD),
    Form("gain", "award give", rf"\w+ {_CHARACTER} (?P<change>{_AMOUNT}) {_TRACKER}"),
    Form("gain", "award give", rf"\w+ (?P<change>{_AMOUNT}) {_TRACKER} to {_CHARACTER}"),
    # Requests that are not to be rolled
    Form("save", "save", rf"save (?:roll )?(?:as )?[\"“]?(?P<saved>{WHO})[\"”]? ?[=:] ?(?P<request>.+)"),
    Form("save", "save", rf"save:? [\"“]?(?![^+]*\d.* as )(?P<saved>{WHO})[\"”]? as (?P<request>(?=.*[\d+]).+)"),
    Form("save", "save", rf"save:? (?P<request>.+) as [\"“]?(?P<saved>{WHO})[\"”]?"),
    Form("forget", "forget unsave", rf"\w+ (?:my |the )?(?:saved )?(?:roll )?[\"“]?(?P<forgotten>{WHO})[\"”]?"),
    Form(
        "practice", "practice practise test", r"(?:practi[cs]e(?: roll)?|test roll)(?: ?[:,] ?| (?:- )?)(?P<request>.+)"
    ),
    Form("odds", "odds chances", r"\w+(?: of| for| on| with)?(?: ?[:,] ?| (?:- )?)(?P<request>.+)"),
    Form("odds", "what", r"what(?: are|['’]s|['’]re) (?:the|my) (?:odds|chances?) (?:of|for|on|with) (?P<request>.+)"),
    # Standing orders
    Form(
        "order",
        "cancel clear stop",
        rf"\w+ (?:all )?(?:my )?(?:standing )?orders{_AS}{_EXCUSE}",
        _OFF | {"what": ("anything",)},
    ),
    Form("order", "always", rf"always (?:roll (?:for )?(?:my )?)?{_WHAT}{_AS}{_EXCUSE}", _ON),
    Form("order", "let", rf"let {_ST} (?:always )?roll (?:for (?:me )?)?(?:my )?{_WHAT}{_AS}{_EXCUSE}", _ON),
    Form("order", "never", rf"never (?:let {_ST} )?(?:roll (?:for )?(?:my )?)?{_WHAT}{_AS}", _OFF),
    Form("order", "stop cancel", rf"\w+ always (?:roll(?:ing)? (?:for )?(?:my )?)?{_WHAT}{_AS}", _OFF),
    Form("order", "stop don do", rf"(?:stop letting|don['’]t let|do not let) {_ST} roll (?:my )?{_WHAT}{_AS}", _OFF),
    # Past rolls
    Form("negate", "negate", rf"negate{_ROLL}(?: with (?:a )?(?:willpower|wp))?"),
    Form("negate", "negate", rf"negate(?:{_THIS})?(?: with (?:a )?(?:willpower|wp))?", _REPLIED),
    Form("reveal", "reveal", rf"reveal{_ROLL}"),
    Form("reveal", "reveal", rf"reveal{_THIS}", _REPLIED, idiom=True),
    Form("void", "void", rf"void{_THIS}(?:[,:;.]| [–—-]|(?<=roll)(?! #?\d)|(?= because)) (?P<reason>.*\w.*)", _REPLIED),
    Form("rescore", "rescore re", rf"re-?score{_THIS}(?! #?\d)[ ,:;–—-]+(?:as |with )?(?P<words>(?!roll).+)", _REPLIED),
    Form("void", "void", rf"void{_ROLL}\b(?!,? (?:and )?#?\d+\b(?!st|nd|rd|th| dice))[ ,:;.–—-]+(?P<reason>.*\w.*)"),
    Form("rescore", "rescore re", rf"re-?score{_ROLL}\b[ ,:;–—-]+(?:as |with )?(?P<words>.+)"),
    # Calls and running actions
    Form(
        "close",
        "close",
        rf"close (?:the )?(?:calls? ?)?{_COUNT}(?P<calls>\d{{1,9}}(?:(?:,? and |, ?| & )#?\d{{1,9}})*)",
    ),
    Form("close", "close", r"close (?:all|both|every)(?: of)?(?: the)?(?: open)? calls?", {"calls": (), "all": True}),
    Form("close", "close", r"close (?:the )?call", {"calls": ()}, idiom=True),
    Form("late", "roll late", rf"(?:roll )?late(?:(?: for)?{_CALL})?", idiom=True),
    Form(
        "late",
        "roll",
        r"roll (?:(?:the )?call ?(?:#? ?(?P<call>\d{1,9}) )?)?for (?:the (?:rest|others|late)|those who are late)",
    ),
    Form("end", "end", r"end (?:the )?init(?:iative)?", {"name": "initiative"}),
    Form("end", "end", r"end (?:the )?extended(?: action| roll)?:? [\"“]?(?P<action>.+?)[\"”]?"),
    Form("end", "end", rf"end [\"“]?(?!extended$)(?P<ended>{WHO})[\"”]?"),
    # Rules and notices
    Form("amend", "amend", rf"amend:? (?P<amendment>.+?)(?:,? (?:from |{_FROM}{_DATED})(?P<date>.+))?"),
    Form(
        "ruling", "ruling", rf"ruling(?:,? \(?{_FROM}{_DATED}(?P<date>[^:]{{1,50}}?)\)?)? ?(?::| [-–—] ) ?(?P<text>.*)"
    ),
    Form(
        "cancel", "cancel", rf"cancel (?:the )?(?:amendment|(?:rules )?version|ruling) ?{_COUNT}(?P<version>\d{{1,9}})"
    ),
    Form(
        "announce",
        "announce",
        r"announce(?: to (?:the list|all|everyone))?"
        r"(?: ?: ?| (?!(?:your|his|him|her|it|them|me|my|us)(?:sel\w+)?\b)(?:[-–—] )?|$)(?P<text>.*)",
    ),
    # The roster
    *(
        Form("address", opens, pattern, {"mode": mode})
        for mode, opens in (("set", "change set update"), ("add", "add"), ("remove", "remove"))
        for pattern in (
            rf"\w+ (?:the |an? )?{_EMAIL} (?:of |for )?{_NAME}(?: to|:)? {_ADDRESS}",
            rf"\w+ {_NAME}['’]s? {_EMAIL}(?: to|:)? {_ADDRESS}",
            rf"\w+ (?:the |an? )?{_EMAIL} {_ADDRESS} (?:for|to|from) {_NAME}",
        )
    ),
    Form(
        "character",
        "add",
        rf"add (?:a )?(?:new )?(?:character|npc):? {_CHARACTER}(?:,? (?:for|to|played by) (?P<player>{WHO}))?",
    ),
    Form("add", "add", rf"add (?:player:? )?{_NAME}[,:]? {_ADDRESS},? as (?:an? )?{_ROLE}", _ANYONE),
    Form(
        "add",
        "add",
        rf"add (?:a )?(?:new )?(?:(?:player|{_ROLE}):? )?(?!player ){_NAME}[,:]? "
        rf"(?:at )?{_ADDRESS}(?: as a player)?{_PLAYING}",
    ),
    Form("remove", "remove", rf"remove (?:player|story ?teller):? {_NAME}"),
    Form("remove", "remove", rf"remove (?P<member>{WHO})(?: from the (?:game|roster))?"),
    Form("release", "release", rf"release:? (?:(?:held )?mail )?{_COUNT}(?P<number>\d{{1,9}})"),
)

# Lines that fit no form but plainly try to. The phrase `commands.form_KIND` shows how the command is written.
ATTEMPTS = (
    *(
        Form(kind, kind, rf"{kind}(?::? (?:roll ?)?#? ?\d.*)?", idiom=True)
        for kind in ("show", "negate", "reveal", "void", "rescore", "release", "award", "heal", "spend", "gain")
    ),
    *(Form(kind, kind, kind, idiom=True) for kind in ("forget", "lock", "unlock", "save", "ruling")),
    *(Form(kind, kind, rf"{kind} (?:\w+ ){{0,3}}{_TRACKERS}.*") for kind in ("spend", "gain")),
    *(
        Form(kind, kind, rf"{kind} (?:that|it|this|(?:the|my|that) (?:last )?(?:roll|botch))")
        for kind in ("negate", "void")
    ),
    Form("hurt", "hurt", r"hurt (?:\w+ ){0,3}\d.*"),
    Form("heal", "heal", r"heal (?:\w+ ){0,3}-?\d.*"),
    Form("award", "award give", r"award .*paradox.*|give .*\d paradox.*"),
    Form("unset", "unset", r"unset\b.*"),
    Form("save", "save", r"save [^=]{0,60}=.*|save [^:!.]*(?:\d ?d\b|\w ?\+ ?\w).*"),
    Form("practice", "practice practise", r"practi[cs]e(?: rolls?)?:?", idiom=True),
    Form("odds", "odds", r"odds:?", idiom=True),
    Form("order", "let", rf"let {_ST} roll\b.*"),
    Form("order", "always", r"always roll(?: \w+)?", idiom=True),
    Form("close", "close", r"close calls? #?\d.*"),
    Form("late", "roll", r"roll (?:late|call) #?\d.*"),
    Form("end", "end", r"end extended"),
    Form("amend", "amend", rf"amend(?: [\w.]+)?(?: {_FROM}.*)?"),
    Form("ruling", "ruling", rf"ruling {_FROM}\d.*"),
    Form("cancel", "cancel", r"cancel (?:the )?(?:amendment|version|ruling)\b.*"),
    Form("address", "change add remove", rf"\w+ (?:\S+ ){{0,3}}{_EMAIL}\b.*@.*|\w+ {_EMAIL}(?: \S+){{0,3}}"),
    Form("character", "add", r"add character"),
    Form("add", "add", r"add (?:player|story ?teller)\b.*|add .*@.*"),
    Form("remove", "remove", r"remove (?:player|story ?teller)\b.*"),
)

KINDS = frozenset(form.kind for form in FORMS) | {"set"}
