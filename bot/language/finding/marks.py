"""The marks of talk about dice, as data. Each table is keyed by a reason, which is a phrase in `language.toml`.

Words are weighed by their place. Anything may be said in the story around a request, so there only talk of rolling and
writing counts; but little may be said in the clause that holds the verb *roll*. All patterns are for folded text.
"""

import re

from bot.language.tokens import any_of, vocabulary


def _marks(patterns: str) -> re.Pattern[str]:
    return re.compile(any_of(patterns))


_TURN = "(?:week|time|session|turn|round|post|month|year|game|scene)"
_THEN = rf"(?:last {_TURN}|yesterday|earlier|previous(?:ly)?|ago|the other (?:day|night))"
_LATER = rf"(?:later|tomorrow|next {_TURN})"
_WROTE = "(?:sent|wrote|posted|got|had|asked|asked for|tried|used|made)"
_WRITE = "(?:type|write|send|put|e?mail|post)"
_AWAY = "(?:under|over|out|away|to|onto|off|behind|into|across|aside|clear|down|my eyes|yet)"

_ROLLING = rf"roll(?:s|ing)?\b(?! {_AWAY})"

SOME_TIME = any_of(rf"""
    {_LATER}|(?:on|by|come) (?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight|(?:the|this) weekend|(?:some|one) day
    in (?:my|the) next \w+|at some point|at (?:dawn|dusk|midnight|nightfall)|in the morning
    from now on|fair warning|heads up
    after (?:dinner|lunch|work|(?:\w+ ){{1,2}}(?:repl|post|answer|confirm|rule)\w*)
""")
HABIT = _marks(r"""
    \b(?:each|every) (?:time|morning|night|day|turn|round|session)\b|\bas needed\b|\b(?:half|most of) the time\b
    \b(?:generally|ordinarily|as a rule|from now on|going forward|by the book|the way it works)\b
    \b(?:currently|at the moment|at present|on a (?:good|bad) day|according to)\b
    \bin (?:this|my|our)(?: \w+)? (?:game|chronicle|group|campaign)\b|\bat (?:this|my|our) table\b
""")
# A sentence that opens a made-up case, which holds for the rest of its paragraph.
SUPPOSING = re.compile(
    r"(?:(?:so|but|now|ok|okay|well|and|just|let's),? )*"
    r"(?:(?:suppose|imagine|assume|pretend|picture|say(?! a | the word)|let's say)(?! (?:his|her|my|what|hello|that,))"
    r"(?::? \S+){2}|(?:consider|take) (?:an?|the) (?:\w+ )?(?:case|example|mage|character|mook|pool|situation)"
    r"|what if (?:i|we) |hypothetical|in theory|think about it|(?:\w+ ){0,2}rules? (?:question|query)|question for \w+:"
    r"|here(?:'s| is) (?:the plan|my plan|how i (?:see|read|think)))"
)

# Conditions.
_IF = r"(?:if|unless|in case(?! of a? ?botch|[:,])|provided|providing|assuming|in the event|as long as|supposing)"
_MERE_COURTESY = any_of(r"""
    (?:it|that|this)(?:'?s| is) (?:ok|okay|alright|all right|fine|allowed|cool|not too late|(?:the )?(?:right|correct))
    you insist|you(?:'d| would) be so \w+|i must|i (?:actually |had )?(?:include|attach|remember)\w* (?:the|my) roll
    i may|possible|memory serves|only\b|(?:nobody|no one) (?:minds|objects)
    you (?:please|would|could|can|will|like|don't mind)\b(?! (?!roll|please)\w)
    (?:i|my \w+)(?:'ve|'m)? (?:\w+ ){1,4}(?:right|correct)
""")
CONDITION = _marks(rf"""
    \b{_IF}\b(?! (?:{_MERE_COURTESY}|(?:(?:i|it|he|she|a|it's a|this|that) )?botch))
    \b(?:depending on|pending|subject to)\b(?! (?:the )?(?:result|roll|outcome|dice))
    (?:^|, |and |but )(?:on an? (?:success|hit|miss|failure|fail)|failing that|otherwise)\b(?=[,:]| roll| i\b)
    (?:^|, |and |but )should (?:he|she|it|they|you(?= \w+,)|the|that|this|any\w+|some\w+) (?!roll|be\b)
""")
_TURNS_OUT = "(?:fails?|works|succeeds?|makes? it|miss(?:es)?)"
_WONDER = any_of(r"""
    see|check|know|wonder|ask|tell|(?:find|work|figur)\w* out|sure|determin|notic|sens|decid|remember|recall
    learn|test|spot|hear|discover|guess|sorry|apolog|judg|gaug|assess|estimat|calculat|establish|confirm|verif|detect
    correct|shout|yell|holler|say so|forgive|poke|grateful|great|appreciat
""")
WONDERING = re.compile(rf"\b(?:(?:{_WONDER})\w*(?: \w+){{0,2}}|as|even|damned|what) $")  # before an `if` that is none
# An `if` inside a clause that a label reports: `to guess where she would go if she were scared`.
_REPORTING = any_of(r"""
    what|where|how|why|who|whether|(?:him|her|them|that) (?:that|he|she|they|we|i|it)|\w+'(?:ll|d)|will|would
    (?:rig|set|wire|program|prime|train|tell|order|warn|persuade|convince) \w[^,;()]* to
""")
REPORTED = re.compile(rf"\b(?:to|for) [^,;()]*\b(?:{_REPORTING})\b(?:(?!\b(?:but|only)\b)[^,;()])*$")
# Words of a label that set no condition: those in quotes, a question after `#`, and a precaution.
SUPPOSED_IN_A_LABEL = _marks(r"""
    "(?!(?:only )?(?:if|unless) [^",]*")[^"]*"|# ?(?:would|will|could|can|does|is)\b.*
    \bto \w+ (?:the|his|her|my) [\w ]{1,60} in case\b
""")
# The main clause that makes a sentence of an `if` or `when` clause: `if anyone needs me I'm at the pub`.
MAIN_CLAUSE = re.compile(
    r"\w+ \S+ (?:(?!(?:and|or|but|that|thinks?|says?|sees?|knows?|like|as|before|after|until|while|when|because)\b)"
    r"\S+ )+?"
    r"(?:(?:i|he|she|we|they|you)\b(?:'\w+| \w)|let |please )|[^,]*, (?!and|or|then\W*$)\w"
)
# An `if` after the dice that is no condition on them: a courtesy, or one about the outcome with its own consequence.
# A deadline asks as little of the bot.
IDLE_IF = _marks(rf"""
    ,? \bby (?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|the weekend)\b
    ,? ?\bif (?:{_MERE_COURTESY})[^,;()\d]*(?=[,;()]|$)
    (?:[,;(—]| -) ?if (?:\w+ ){{1,2}}{_TURNS_OUT},? (?:then )?(?:he|she|it|they|i|we)\b\D*$
""")
# In narration, an `if` about the past or one with no clause decides nothing: `It was a shot, if it was a shot at all`.
IDLE_IN_A_STORY = re.compile(r" (?:(?:\w+ ){1,2}(?:was|were|had)\b|not \w|anything\b|that[,.])")
OF_THE_STORY = re.compile(r"\w+ (?:he|she|it|they|the|that|this|any\w+|some\w+)\b")
AWAITING = re.compile(r"(?:when(?:ever)?|once|as soon as|the moment) (?!you (?:can|get|have)\b|more|again|\w+,)")
WAITING = re.compile(  # for an event, or for someone to do as they are asked
    r"\b(?:(?:wait|hold)(?:s|ing)? (?:\w+ ){0,2}(?:for|until|till)|can|confirm)\b.*\bthen $"
    r"|\b(?:let me know|(?:tell|give|send|show|ping) me|say the word|confirm)\b.*\b(?:and|then) $"
)
IN_THAT_CASE = re.compile(r"^then\b(?! (?:he|she|again))|\bin (?:that|which) (?:case|event)")

# Before a colon or a bracket, or on the line before.
AROUND = {
    "example": _marks(rf"""
        for (?:example|instance|reference)|\be\.? ?g\b|such as\W*$|hypothetical|in theory|according to
        \b(?:typical|sample|valid|basic|simple) (?:request|line|mail|post)|\ball (?:you|it) (?:need|take|have to)
        \b(?:these|those|this|both|either|following|all)(?: \w+)? (?:works?|will do|is fine|are fine) ?:\W*$
        ^(?:is|would|does|was|are|which) (?:this|that|these|it|is)\b.*\b(?:ok|okay|right|correct|valid|work|better)\b
        \b(?:i|you)(?:'d| would)(?! like| better| love| rather)(?: \w+){{1,4}}:\W*$|\bin your (?:place|shoes)
        ^(?:my |a |the )?(?:best )?(?:guess|thought|proposal|suggestion|plan [b-z])\b[^.]{{0,20}}$|^(?:let's )?say you\b
        (?:^|\b(?:an|some|few|two|another|quick|the|this) )examples?\b(?! of (?:h|th))
        \b(?:syntax|format|wording|command|formula)(?: \w+){{0,3}} (?:is|are|goes|be)\b
        \b(?:(?:some|any)?things?|stuff|lines?|requests?|looks?|it|them|rolls?) like(?: this| so| these)?\W*$
        (?:^|, )(?:like(?: this| so)?|say)\W*$
        \b(?:you|you'd|you'll|people|players|we|anyone)(?: \w+){{0,3}} {_WRITE}\b(?! me\b)(?: \w+){{0,6}}\W*$
        ^(?:just |simply )?(?:{_WRITE}|try (?:typing|sending|writing)|suppose|imagine|let's say|compare)\b
        ^(?:option|alternatively|note to self|syntax|format|usage|sample|odds|practi[sc]e|tip|hint|reminder|fyi)\b
        \b(?:odds|chances?|probability) (?:of|on|with|for)\W*$
        \b(?:copy|paste) (?:this|these|the following)|\b(?:can|may) roll (?:these|this) for me|\blike so\W*$
        \btable (?:on|in|at) p
        \btell the bot|\bthe bot (?:\w+ )?(?:(?!hates|loves)\w+s|will|can)\b
        house ?rule|\bthe rule (?:is|for)
        \b(?:rules?|\w*book|manual|guide|page \d+) (?:says?|gives?|lists?|has|calls)\b[^.]*[:,] *$
        \bhow (?:to|you|i|we) (?:\w+ )?(?:roll|ask|write|do it)
        \b(?:would|could|might)(?: \w+)? (?:be|roll|use|look)\W*$
        \b(?:usually|normally|always|typically)(?: \w+)? (?:roll|use)
        \b(?:my|i) (?:suggest|propos|recommend)
        (?:^|[,:] )(?:in|under|by) (?:the )?(?:\w+ )?(?:revised|edition|\w+ ed|m20|raw|rules)\b
        ^(?:ordinarily|generally|currently)\b
        \b(?:the way|as|how) i (?:read|understand|see) it|\bmy (?:reading|understanding|advice|point|maths?)\b
        \b(?:correct|right|proper) (?:form|syntax|way to \w+)|\bcheat sheet|^on paper|^rulings?:
        ^(?:remember,|bear in mind|keep in mind|fun fact)|\b(?:send|mail) the bot\b
        ^(?:worst|best) case|\bfuture reference|\bthinking (?:out loud|aloud)|\b(?:new players|newcomers)\b
        \b(?:(?<!only )one|another|two|three|possible) (?:options?|approach|possibilit|alternative)
        \bi'm torn\b|\bi quote\b|^(?:\w+ ){{0,3}}(?:our|my|the|your) (?:options|choices|candidates)\b
        ^(?:def|function|func|fn) \w+\W*$
        ^(?:oh,? sure|yeah,? right|ah,? yes)\b|^so there i (?:am|was)\b
    """),
    "past": _marks(rf"""
        \b(?:i|we|you|bot|i've|i'd|who)(?: (?!forgot|not|never)\w+){{0,2}} (?:rolled|typed|mistyped)\b(?! {_AWAY})
        \b(?:i|we|you(?! ask))(?: \w+)? {_WROTE}(?: (?:this|was|in|it))?\W*$
        \b(?:sent|posted|mailed|typed|(?:i|we)(?: \w+)? (?:wrote|tried|put)) (?:this|these|the following)\b
        \balready (?:been )?(?:rolled|sent|done|asked)
        \b(?:best|worst|favou?rite|unluckiest|luckiest) (?:roll|moment|botch)
        \broll #?\d+\b(?![:.)]| ?d| -|$)
        \b(?:waiting (?:on|for)|void|ignore|about|re) (?:my|the|that|your) (?:\w+ )?roll\W*$
        \b(?:what|one|line|roll|request) (?:that )?(?:i|we|you|he|she) (?:\w+ )?(?!asked){_WROTE}\b
        \b(?:that|this|it|here) was (?:my|the|his|her) (?:roll|request|pool)
        \b(?:my|the|that) (?:last|old|original) (?:roll|request)
        \brolled(?: this| that| it| these)?\W*$|\b(?:roll|pool|request)s?(?: \w+){{0,3}} (?:was|were)\W*$
        ^(?:\w+ )?results?\b|\b(?:roll|dice) results?|(?<!the )(?<!a )\bbotched\b|\bbot (?:\w+ )?\w+ed\b
        \b(?:wrote|replied|(?:mail|post|bot|line|message) (?:said|read|was)):\W*$
        ^(?:\w+ )?{_THEN}(?:'s)?(?: (?:it )?was)?[:,] *$
        \b{_THEN}(?:'s)? (?:\w+ )?(?:roll|dice|request)|\brolls? (?:\w+ ){{0,2}}(?:{_THEN}|(?:on|from) \w+day\b)
        ^from (?:the|my) (?:archive|notes|log)|\b(?:thought|thinks) i meant|\bshould have (?:written|typed)
        \bfor the (?:record|archive)
        \b(?:i|we) (?:was|were) (?:going|about) to\b[^,.;:]*, *$
        \bwhat (?:you|we) were\b
        \bresults?: ?-?\d|\[\d+, ?\d|\b(?:first|last|only) roll\b[^.:]* was\b
        \brecap\b|^last {_TURN} in\b|^back (?:in (?!the)\w+,|when|then)|\brolls so far
    """),
    "negation": _marks(rf"""
        \b(?:don'?t|never|not|no need (?:to|for)|won'?t|shouldn't)(?: (?!to\b|forget)\w+){{0,2}} {_ROLLING}
        ^(?:please )?(?:ignore|disregard|cancel|scratch|void) (?:th|my|it)(?!.*\binstead\b)
        \bnot (?:a request|for real)\b|\bdon'?t roll yet|\bhold off\b
        \b(?:instead of|rather than|(?<!or )(?<!why )not)\W*$
    """),
    "later": _marks(rf"""
        ^(?:\w+ ){{0,2}}next {_TURN}\b|^(?!.*\bnow\b).*?(?:\b{_LATER}\b.*\broll|\broll.*\b{_LATER}\b)
        \brolls? to follow\W*$|\bfor (?:later|next {_TURN})\W*$
        ^(?:the|my|our) plan(?: is)?:|\bholding my action|\bnext {_TURN}:
    """),
    "status": _marks(r"""
        \b(?:(?:my|his|her|dice|'s) pools|stats|stat block|(?:my|character) sheet)\b[^.]{0,20}$
        \b(?:usual|common|saved|regular) (?:rolls|pools)\b[^.]{0,20}$
        \b(?:usual|common|standard) difficulties\b
        \b(?:best|worst|biggest|usual) (?:dice )?pool|^pools\b|\b(?:after|with) (?:the |my )?(?:xp|experience)\W*$
    """),
}
# What follows one of these is a fresh start, whatever happened before: `I botched last time, so here goes`.
PIVOT = re.compile(
    r".*\b(?:now|this time|so here|here goes|again|anyway|retry|redo|i owe|correct(?:ion|ed)|instead(?! of))\b"
)
# What follows this is the upshot of all before it: `He'll be dead if they see him, so he goes slowly`.
UPSHOT = re.compile(r".*(?:, so\b|\bbut here\b)")
# Narration has a character for its subject, and nothing of the table in it.
NARRATED = re.compile(r"\b(?:he|she|his|her)\b")
OF_THE_TABLE = re.compile(
    r"\b(?:i|my|we|you|your|roll\w*|dice|pools?|bot|rules?|\w*book|st|sheet|stats|turn|round|botch\w*)\b|wrote:"
)
SPEECH = re.compile(r'"[^"]*[.,!?-] ?"')
POINTING = _marks(r"""
    \b(?:this is (?:what|how|just|only|not)|like this|following|below|here(?:'s| is| are))\b
    \b(?:examples?|roll (?:this|these)|this line)\b
    ^(?:is|would|does|are|which) (?:this|these|is)\b|^(?:let's )?say you\b|^compare\b
""")
# The end of an unfinished sentence, whose object is set off on the next line.
DISPLAYING = re.compile(
    r"\b(?:(?<!you )(?<!i )like|such as|was|(?:mail|line|post) (?:said|read)|(?:sent|told) the bot"
    r"|(?:come|work)s? out (?:as|at|to)|would be)$"
)
ANNOUNCING = re.compile(
    r"(?:^|[:,] |\b(?:i'?m|i am|i'll|i will|i|please|like to) )"
    r"roll(?:ing)?(?: (?:to|for|please|it|this|that|now)\b|[.:!]*$)"
)
GOING_AHEAD = re.compile(
    r"(?:(?:so|ok|okay|please|bot|i'm|i'll),? )*roll(?:ing)?"
    r"(?:,? (?:it|that|this|now|please|for me|(?:roll|dice)?bot))+[.!]*"
)
HOLDING_BACK = _marks(r"""
    \bbefore i roll(?: (?:it|this|that|anything))?\W*$
    \b(?:won't|not|don't) (?:\w+ ){0,2}roll(?:ing)?(?: (?:it|this|that|anything))? (?:until|(?:just )?yet)\b
""")
_TAKING_BACK = any_of(r"""
    (?:scratch|ignore|cancel|disregard|forget|strike) (?:that|this|it|the above)(?: roll| one)?\b(?! \w)
    never ?mind\b(?! \w)|just kidding|only (?:if|when)\b(?! (?:i|it) botch)|that(?:'s| is) all (?:you|there is|it takes)
    (?:i'm |i am )?not (?:actually )?rolling(?: (?:it|this|that))?(?: (?:just )?yet|\W*$)
    (?:i )?(?:i'll|will|won't) (?:roll|send)(?: (?:it|this|that))? (?:once|when|after|until|as soon)
    is (?:that|this) (?:the right (?:way|syntax|format)|how (?:i|you|we) )
    (?:don'?t|do not) (?:actually |really )?roll(?: (?:that|this|it|these|those|them|yet)\b|\W*$)
    (?:(?:that|this|it)(?:'s| is| was) )?(?:(?:just|only) (?:an example|for reference)|not a (?:real )?(?:roll|request))
    (?:that's|that is|that was|is|was) (?:what|how) (?:i|you|we) (?:\w+ )?(?:rolled|sent|typed|write|type|send|ask)
""")
RETRACTING = re.compile(rf"\W*(?:(?:actually|wait|no|oh|oops|sorry|but|please|on second \w+)\W+)*(?:{_TAKING_BACK})")

# In the clause of the verb itself.
IN_THE_CLAUSE = {
    "negation": vocabulary("""
        not never no without instead rather don't dont won't wont can't cant cannot didn't didnt doesn't shouldn't
        shan't wouldn't needn't isn't aren't couldn't nobody stop avoid skip refuse hate too nearly almost"""),
    "past": vocabulary(
        "was were had did been used told said meant wanted tried forgot remember kept made after already"
    ),
    "condition": vocabulary("when whenever once before until whether"),
    "later": vocabulary(
        "later tomorrow eventually next plan plans planning intend intends intending tempted hoping remind"
    ),
    "example": vocabulary("""
        would could should might may can must usually always normally typically ever often sometimes maybe perhaps
        likely rarely seldom frequently originally technically presumably ideally theoretically possibly supposedly
        probably either you you'd you'll you're we'd they people players mages vampires everyone everybody anyone
        someone all who how why what which that about of by than like says think thinking suggest supposed means
        allows lets he'd she'd i'd is are keep keeps love prefer"""),
}
# Phrases that hold one of those words, and yet ask for a roll.
INTENDING = _marks(r"""
    (?:i'd|i would|i should|he'd|she'd|would) (?:like|love|better)|(?:may|might) as well|\bi must|no (?:choice|option)
    \w+ (?:is|am|are) (?:going|about|now|also)\b|\bis$|here is|\bthat (?:means|calls for)
    \b(?:says|said) (?:that )?i (?:have|need|should|must)|\b(?:was|been) (?:asked|told) to$
    ^(?:for (?:which|that)|which means|this is where) (?=i\b)|^before .* (?=i'm$)|\bhad better
    (?:think|guess|suppose) (?:i'll|i will|i need|i have|i'd better)
    \b(?:looks|seems|sounds) like (?=i\b)|i think (?:this|that)$
    \ball right|\bof course|\bonce (?:again|more)|\b(?:a )?point of
""")
PLEASING = _marks(r"""
    \b(?:was wondering|(?:'d|would) (?:be|appreciate) \w+) if (?:you|the bot) (?:could|would)
    \b(?:can|could|would|will) (?:you|u|the bot|someone|we)(?: mind)?\b
    \b(?:(?:can|could|may) i|if you (?:could|would|can))\b|\bany chance (?:you could|of)|\b(?:told|asked) me to$
""")

# From the dice onward.
LABEL = re.compile(r'\bto \w|\bfor \w|#| - |"')
# A promise of the story, which does not put off the roll.
TO_FOLLOW = re.compile(r"(?:,|\band) (?:i'll |i will |will )?(?:post|write|(?:more|story|prose) to)\b.*")
AFTER = {
    "condition": _marks(r"""
        \b(?:when|whenever|once|as soon as) (?!you (?:can|get|have)|the bot)(?:he|she|it|they|the|i|we|you|\w+ \w+s)\b
    """),
    "past": _marks(rf"""
        \b{_THEN}\W*$|\b(?:that|which) was\b|\bthat's what\b
        \b(?:and|but|which|i) (?:i |he |she |it |still )?(?:botched|failed|got|rolled|blew|came up)\b
    """),
    "later": _marks(rf"""
        \bnext {_TURN}\b|\b(?:tomorrow|tonight|later|not yet)\W*$
        \bafter (?:\w+ ){{1,3}}(?:post|repl|answer|confirm|rul|roll)
    """),
}
FOR_EXAMPLE = _marks(r"""
    for (?:example|instance)|\bto the bot\b|\bin (?:the|your) (?:subject|mail|post)
    \bor (?:similar|whatever|something)\W*$|\d ?% (?:to|of|chance|succ|botch)
    [:=(] ?(?:about |roughly )?\d+ ?%|^(?!.*(?:#| to )).*\bfor you\W*$
""")
# Anywhere after the dice, even in a label.
WITHHELD = {
    "negation": _marks(
        r"\b(?:don'?t|do not|not to be|not) (?:actually )?roll(?:ed|ing)?(?: (?:it|this|that|yet))*(?! \w)"
    ),
    "past": _marks(r"\balready (?:been )?rolled|\brolled already|\b(?:see|was) roll #?\d|\b(?:should|would) have been"),
    "later": _marks(r"(?:[,(—-]|\bbut) ?(?:not (?:just )?yet|(?:i'll )?wait\w* (?:for|on) (?:the )?(?:st|gm)\b)"),
}
_NEW_CLAUSE = any_of(r"""
    whether|if|what|who|whoever|whatever|that(?! \w+ (?:is|was|seems))|which|before|while|because|since|as|where|how
    why|when|so|and|but|until|he|she|it|they|there|i|we|anyone|anything|something|someone|hope|hoping|think
    difficulty|diff|pool|target
""")
COMMENT = re.compile(
    rf"(?:(?!(?:{_NEW_CLAUSE}) (?![\d:=]|of\b))[\w+@'=/]+,? )+?"
    r"(?:(?P<being>is|are)|was|were|isn't|wasn't|seem(?:s|ed)|sounds|feels|felt|would"
    r"|(?:gets|gives) (?:you|your|me|us)|becomes)\b(?! (?:a )?\d)"
    r"(?P<judged> (?:too|an?|not|what|how|the|just|way|so|pretty|very|harsh|fair|hard|easy|brutal|fine|\w+ly)\b)?"
)
PREDICATES = vocabulary("""
    is was are were isn't wasn't would wouldn't seems seemed sounds feels felt looks means meant gives gave works
    worked has had does doesn't don't did didn't should could might can can't will won't came comes got gets went goes
    failed fails botched botches succeeded beats makes made sucks rolled covers counts applies averages tends used
    ought remains takes only instead yesterday earlier last ago anymore
    becomes it's that's usually always never every hardly rarely really just still""")
STATUS = re.compile(r"\b(?:wp|willpower|health|quint\w*)\W{0,2}\d+ ?/ ?\d.{0,60}\b(?:wp|willpower|health|quint|parad)")

# In the sentence around a bracket.
MENTIONING = re.compile(r"\b(?:like|as|is|was|the|a|put|write|type|wrote|typed|of|brackets?) *$")
GAME_TALK = _marks(r"""
    \b(?:botch\w*|dice pools?|rules|\w*book says|edition|bot|successes|xp)\b
    \b(?:that|the|your|hard|easy|bad|good) roll\b
""")
