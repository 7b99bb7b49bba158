"""The one vocabulary of clauses that every kind of request shares."""

from bot.language.grammar import Clause
from bot.language.tokens import vocabulary

_DIFFICULTY = "diff|dif|difficulty|tn|dc|target-number|diffs"
_DICE = "d|dice|die|dices"
_WP = "wp|willpower|will-power"
_SPEND = "spending|spend|spends|using|use|uses|burning|burn|burns|blowing|with|w-/|plus|adding|add"
_POINT = "[a|1|one|my|his|her|a-temporary|a-temp|my-last|his-last|her-last|another] [point|point-of|pt|pt-of|dot-of]"
_BOTCH = (
    "if|on|in-case|in-case-of|only-if|to-cancel|to-negate|to-avoid [i|it|he|she|a|any|it's-a] botch|botches|botched"
)

# A key is a field of Request, or one that the parser works into a field.
COMMON = (
    Clause("dice", f"<n> {_DICE} [total|pool|in-all|in-total]; [dice] pool [of|is|:|=] <n> [{_DICE}]", sure=True),
    Clause("dice", "dice :|= <n>; total [of|:] <n> d|dice", sure=True),
    Clause(
        "extra_dice",
        f"<change> [bonus|extra|more] {_DICE}; <change> d 10; <n> extra|bonus dice|die",
        many=True,
        sure=True,
    ),
    Clause("sided", "<n> d <sides>; [dice] pool [of|is|:|=] <n> d <sides>", sure=True),
    Clause("one_die", "d <sides>"),
    Clause("wod", "<n> wod <n>", sure=True),
    Clause("difficulty", f"[at|vs|against|versus|@] [a] {_DIFFICULTY} [.|:|=|of|is|will-be|'s] <n>", sure=True),
    Clause("difficulty", "@|>= <n>", sure=True),
    Clause("difficulty", "vs|v|versus|against|target [.|:|of|a|an] <n>"),
    Clause("usual", f"[at] [the] standard|normal|default|usual {_DIFFICULTY}", sure=True),
    Clause("at", "at <n>"),
    Clause("willpower", f"{_SPEND} {_POINT} {_WP} [point]; + [1] wp; + 1 willpower", "before", sure=True),
    Clause("willpower", f"[a|1|one] [point-of] {_WP} [point] spent|used|burned|burnt; 1|one wp", "before", sure=True),
    Clause("willpower", f"[{_SPEND}|+] [a|1|one] [point-of] {_WP} {_BOTCH}", "if-botch", sure=True),
    Clause(
        "willpower", f"no|without|not|w-/-o [spending|using|burning] [any|a] {_WP} [spent|this-time]", None, sure=True
    ),
    Clause("will", "wp", sure=True),
    Clause("will", "willpower|will-power"),
    Clause("specialty", "[with|using|+] [my|a|his|her] spec|specialty|speciality|specialised|specialized [applies]"),
    Clause("specialty", "[with] spec|specialty|speciality :|in|is <name>"),
    Clause("specialty", "no|without spec|specialty|speciality", False),
    Clause("temporary", "temporary|temp|current"),
    Clause("repeat", "x <n>; <n> x|times"),
    Clause("repeat", "twice", 2),
    Clause("repeat", "thrice", 3),
    Clause("needed", "[i] need|needs|needing|needed [:|at-least] <n> [successes|success|sux|succ]"),
    Clause("needed", "<n> successes|success needed|required"),
    Clause("hidden", "secret [roll]; in secret; as a secret roll", "secret"),
    Clause("hidden", "blind [roll]; as a blind roll", "blind"),
    Clause("hidden", "not secret|blind|hidden; public|publicly|openly", None),
    Clause("nothing", "for me|us; thank you; if you please|would|can|could; if you don't mind; as well|usual|always"),
    Clause("nothing", "as requested|asked|called|instructed|ordered; this time|turn|round; many thanks; in advance"),
    Clause("nothing", "when you can; when you get|have a chance|moment|minute|sec; i think|guess|believe; of course"),
)

ROLL = vocabulary("roll rolls rolling")
COURTESIES = vocabulary("please pls plz thanks thx thanx ty ta cheers kindly tia")
# Words and marks that only hold the clauses together.
GLUE = (
    ROLL
    | COURTESIES
    | vocabulary(""", . ; : ! ? = / & ) ] [ { } | ~ ' and with at a an of my his her their the is it's that's check test
    now again also too so i i'm i'll am just only total makes gives straight using""")
)
STOPS = vocabulary(', . ; : ! ? ( ) [ ] { } — - | "') | {""}

# What a label may follow. The first kind is left out of the label, and the second is part of it.
LABEL_MARKS = vocabulary('to for # - — ( "')
REMARKS = vocabulary(
    """because since as while whilst trying hoping attempting looking aiming due from on in into against vs at with under
    over through across behind before after so using about"""
)
DETERMINERS = vocabulary("the a an his her my their its your our this that some any no every each whose")

# Words that change a roll. One that is left unread, or a near miss of one, is asked about even inside a label.
WEIGHTY = ("diff", "difficulty", "wp", "willpower", "spec", "specialty", "secret", "blind", "dice", "need")
