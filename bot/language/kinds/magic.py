"""The grammars of casting, countering and resisting magic, and of the rulings on it."""

from bot.language.grammar import Clause, Grammar
from bot.language.kinds.shared import AGAINST, EXTENDED, MANNER, OUTMATCHED, SHAPECHANGER, WILLPOWER, choices, graded
from bot.language.traits import SPHERES

_QUINT = "quint|quintessence|quints|q"
_SPENDING = "spending|spend|using|with|burning|channelling|channeling"

_WITNESSES = "witnesses|witness|sleepers|sleeper-witnesses"
_WITNESSED = (
    Clause("witnessed", f"witnessed; [with|w-/|before|in-front-of] {_WITNESSES} [present|watching]"),
    Clause("witnessed", f"unwitnessed; not witnessed; no|without|w-/-o [any] {_WITNESSES} [present|watching]", False),
)
_FIXED = {
    "unique-focus": "[with|using] [a|my] unique focus",
    "unneeded-focus": "[with|using] [a|an|my] unneeded|unnecessary|surpassed focus",
    "extra-time": "[taking|with|spending] extra time; taking my|his|her|their time",
    "fitting-tass": "[with|using] fitting|appropriate tass",
    "opposed-tass": "[with|using] opposed|opposing tass",
    "fast-casting": "fast-cast|fast-casting|fastcast|fastcasting|fast",
    "distant-subject": "distant [subject|target]; hidden subject|target",
}
_GRADED = {
    "research": "research|researched; with research",
    "sympathetic-item": "sympathetic [item]; with [a] sympathetic item",
    "near-node": "near [a|the] node",
    "distracted": "distracted|distraction",
    "avatar-conflict": "avatar conflict",
    "domino-effect": "domino [effect]",
    "great-feat": "great feat",
}
_MODIFIERS = (
    Clause("mod", "mod|modifier [:|of] <signed>", many=True),
    Clause("weapon", "[with|using] [a|my] weapon|damaging focus"),
    *(Clause(key, forms) for key, forms in _FIXED.items()),
    *(clause for key, forms in _GRADED.items() for clause in graded(key, forms)),
    *(
        Clause(key, f"{form} ( <signed> ); <change> [for] {form}")
        for key, forms in (_FIXED | _GRADED).items()
        for form in forms.split("; ")
    ),
)
_FUEL = (
    Clause("quintessence", f"[{_SPENDING}] {_QUINT} [:|x] <n>"),
    Clause("quintessence", f"[{_SPENDING}] <n> [point|points|pts] [of] {_QUINT} [spent]"),
    Clause("quintessence", f"{_SPENDING} a point of {_QUINT}", 1),
    Clause("quintessence", f"[{_SPENDING}] [some] {_QUINT}"),
    Clause("power", f"[{_SPENDING}] power <n>; {_SPENDING} <n> power"),
)
_ROTE = (
    Clause("rote", "[the|my] rote [:] <name>"),
    Clause("rote", "[as-a|as|a|using-a] rote [with-foci|with-its-foci]; rote ( - 1 )"),
)
_TAUGHT = Clause("taught", "taught"), Clause("unfocused", "without|no [its|my|the] foci|focus")
_CROSSING = (
    Clause("gauntlet", "[through|across|crossing] [the] gauntlet [:|of|rating] <n>"),
    Clause("load", "[with|in] [my] clothes|clothing|clothed", "clothes"),
    Clause("load", "[with] bulky [gear|items|load|equipment]", "bulky"),
    Clause("companions", "[with|taking] <n> companions|companion; companions [:] <n>"),
    Clause("companions", "with|taking a companion", 1),
    *graded("node", "[at-a|at-the] node"),
    *graded("technocratic-node", "[at-a|at-the] technocratic|technocracy node"),
)
_TARGETS = choices(
    "target",
    "on|against|at [a|an|the]",
    {
        "vampire": "vampire|kindred",
        "kuei-jin": "[balanced] kuei-jin",
        "yin": "yin [kuei-jin]",
        "yang": "yang [kuei-jin]",
        "risen": "risen",
        "shapechanger": SHAPECHANGER,
        "materialised": "materialised|materialized [spirit|wraith]",
        "umbral": "umbral spirit|wraith; spirit|wraith in the umbra",
        "spirit": "spirit|wraith|ghost",
        "changeling": "changeling ['s-body|body]",
        "fae-self": "fae [self]; changeling's fae self",
    },
)
_THREATS = choices(
    "threat",
    "[against|vs] [a|an|the|his|her]",
    {
        "gift": "gift|gifts|arcanos|arcanoi|charm|charms",
        "hedge-magic": "hedge-magic|thaumaturgy|sorcery",
        "cantrip": "cantrip|cantrips",
    },
)
# Without these, `against forces` would be a label.
_POWERS = tuple(
    Clause("spheres", f"against|vs {name.lower().replace(' ', '-')} [1|2|3|4|5] [magic|effect]", name, many=True)
    for name in SPHERES
)
_COUNTERS = choices(
    "method",
    "[as-a|with|with-a|with-an|with-the|using]",
    {
        "counterspell": "counterspell [ritual]; hedge magician",
        "changeling": "changeling",
        "mummy": "mummy; buckle [of-isis]",
        "ab-ward": "[mummy] ab ward",
        "ujat-ward": "[mummy] ujat ward",
        "vampire": "vampire; thaumaturgical [countermagic]",
    },
)

GRAMMARS = (
    Grammar(
        "cast",
        "cast|casting|casts",
        (*MANNER, *_WITNESSED, *_MODIFIERS, *_FUEL, *_ROTE, *_TAUGHT, *_CROSSING, *_TARGETS, *EXTENDED, OUTMATCHED),
        rated=True,
    ),
    Grammar("backlash", "backlash; paradox backlash", bare=True),
    Grammar(
        "countermagic",
        "countermagic|counter-magic|countermagick",
        (*_THREATS, *_POWERS, *_COUNTERS, *WILLPOWER, AGAINST),
        rated=True,
        bare=True,
    ),
    Grammar("counterspell", "counterspell", (AGAINST,), bare=True),
    Grammar(
        "resist", "resist|resisting [magic] [with|using]; willpower [roll] to resist", (*WILLPOWER, AGAINST), bare=True
    ),
    Grammar("sense", "sense|sensing [magic]", bare=True),
    Grammar("rote-cost", "rote cost|costs [of|for]; cost of [a] rote", rated=True),
    Grammar(
        "foci",
        "foci [dropped]",
        choices(
            "practice",
            "[for] [a|an]",
            {
                "tradition": "tradition|traditions [mage]",
                "technomancer": "[tradition|orphan] technomancer",
                "technocrat": "technocrat|technocracy",
                "craft": "craft|crafts [mage]",
            },
        ),
        rated=True,
    ),
)
