"""The grammar of each kind of roll. `grammar.py` explains the notation, and `bot.game.binding` reads the terms."""

from bot.language.grammar import Clause, Grammar, Parts


def _choices(key: str, before: str, values: dict[str, str]) -> tuple[Clause, ...]:
    """One clause for each value of a term, from its forms; each may follow the words `before`."""
    return tuple(
        Clause(key, "; ".join(f"{before} {form}" for form in forms.split("; ")), value)
        for value, forms in values.items()
    )


def _graded(key: str, forms: str, slot: str = "<signed>") -> tuple[Clause, Clause]:
    """A term that holds its number, or True if none was given."""
    return Clause(key, "; ".join(f"{form} [:|at|of] {slot}" for form in forms.split("; "))), Clause(key, forms)


_SUCCESSES = "successes|success|sux|succ"
_QUINT = "quint|quintessence|quints|q"
_SPENDING = "spending|spend|using|with|burning|channelling|channeling"
_WITNESSES = "witnesses|witness|sleepers|sleeper-witnesses"
_SHAPECHANGER = "werewolf|shapechanger|shapeshifter|garou"

_AGAINST = Clause("against", "against|vs|versus # <n>; against|vs|versus roll <roll>; # <n>")
_SOURCE = Clause("source", "# <n>; from|for|after # <n>; from|after <roll>; for roll <roll>")
_AGGRAVATED = Clause("aggravated", "aggravated|agg [damage]")
_STATED = Clause("successes", f"<n> [net] {_SUCCESSES}")
_NO_SUCCESSES = Clause("successes", f"no {_SUCCESSES}; failed|botched|failure", 0)
_HALVE = Clause("halve", "halve|halved|half [it|them|the-dice]")
# The trait, where the common clauses would take the word for a point spent.
_WILLPOWER = Clause("will", "willpower <n> [d|dice]"), Clause("will", "willpower")
_EXTENDED = (
    Clause(
        "extended", "extended|teamwork [action|roll] [:|on|for] <name>; toward|towards|continuing|helping-with <name>"
    ),
    Clause("extended", "extended|teamwork [action|roll]"),
)
_OUTMATCHED = Clause("outmatched", "outmatched [by] <n> [level|levels]")
_SOAKING = (
    _AGGRAVATED,
    Clause("armour", "[with|+|plus] armour|armor [:|+] <n>"),
    Clause("prime", "[with|using] prime <n>"),
    *_choices(
        "creature", "[a|as-a]", {"mortal": "mortal|sleeper|human", "other": f"supernatural|vampire|{_SHAPECHANGER}"}
    ),
)

_MANNER = (
    Clause("manner", "coincidental|coincidentally|coincidence|coinc|co-incidental [magic|effect]", "coincidental"),
    Clause("manner", "vulgar [magic|effect]", "vulgar"),
    Clause("witnessed", f"witnessed; [with|w-/|before|in-front-of] {_WITNESSES} [present|watching]"),
    Clause("witnessed", f"unwitnessed; not witnessed; no|without|w-/-o [any] {_WITNESSES} [present|watching]", False),
)
_MODIFIERS = (
    Clause("mod", "mod|modifier [:|of] <signed>", many=True),
    Clause("unique-focus", "[with|using] [a|my] unique focus"),
    Clause("unneeded-focus", "[with|using] [a|an|my] unneeded|unnecessary|surpassed focus"),
    Clause("extra-time", "[taking|with|spending] extra time; taking my|his|her|their time"),
    Clause("fitting-tass", "[with|using] fitting|appropriate tass"),
    Clause("opposed-tass", "[with|using] opposed|opposing tass"),
    Clause("fast-casting", "fast-cast|fast-casting|fastcast|fastcasting|fast"),
    Clause("weapon", "[with|using] [a|my] weapon|damaging focus"),
    Clause("distant-subject", "distant [subject|target]; hidden subject|target"),
    *_graded("research", "research|researched; with research"),
    *_graded("sympathetic-item", "sympathetic [item]; with [a] sympathetic item"),
    *_graded("near-node", "near [a|the] node"),
    *_graded("distracted", "distracted|distraction"),
    *_graded("avatar-conflict", "avatar conflict"),
    *_graded("domino-effect", "domino [effect]"),
    *_graded("great-feat", "great feat"),
)
_FUEL = (
    # A count goes before the word only where it cannot be the rating of the trait before it, as in `arete 4 quint 2`.
    Clause("quintessence", f"[{_SPENDING}] {_QUINT} [:|x] <n>; {_SPENDING}|,|and|+ <n> {_QUINT} [spent]"),
    Clause("quintessence", f"[{_SPENDING}] <n> point|points|pts [of] {_QUINT}"),
    Clause("quintessence", f"{_SPENDING} a point of {_QUINT}", 1),
    Clause("power", f"[{_SPENDING}] power <n>; {_SPENDING} <n> power"),
)
_ROTE = Clause("rote", "[the|my] rote [:] <name>"), Clause("rote", "[as-a|as|a|using-a] rote [with-foci|with-its-foci]")
_TAUGHT = Clause("taught", "taught"), Clause("unfocused", "without|no [its|my|the] foci|focus")
_CROSSING = (
    Clause("gauntlet", "[through|across|crossing] [the] gauntlet [:|of|rating] <n>"),
    Clause("load", "[with|in] [my] clothes|clothing|clothed", "clothes"),
    Clause("load", "[with] bulky [gear|items|load|equipment]", "bulky"),
    Clause("companions", "[with|taking] <n> companions|companion; companions [:] <n>"),
    Clause("companions", "with|taking a companion", 1),
    *_graded("node", "[at-a|at-the] node"),
    *_graded("technocratic-node", "[at-a|at-the] technocratic|technocracy node"),
)
_TARGETS = _choices(
    "target",
    "on|against|at [a|an|the]",
    {
        "vampire": "vampire|kindred",
        "kuei-jin": "[balanced] kuei-jin",
        "yin": "yin [kuei-jin]",
        "yang": "yang [kuei-jin]",
        "risen": "risen",
        "shapechanger": _SHAPECHANGER,
        "materialised": "materialised|materialized [spirit|wraith]",
        "umbral": "umbral spirit|wraith; spirit|wraith in the umbra",
        "spirit": "spirit|wraith|ghost",
        "changeling": "changeling ['s-body|body]",
        "fae-self": "fae [self]; changeling's fae self",
    },
)
_THREATS = _choices(
    "threat",
    "[against|vs] [a|an|the|his|her]",
    {
        "gift": "gift|gifts|arcanos|arcanoi|charm|charms",
        "hedge-magic": "hedge-magic|thaumaturgy|sorcery",
        "cantrip": "cantrip|cantrips",
    },
)
_COUNTERS = _choices(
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
_CREATURES = _choices(
    "creature",
    "[a|the]",
    {
        "garou": "garou|werewolf",
        "charm": "[spirit] charm",
        "undying": "undying|mummy",
        "sorcerer": "sorcerer|hedge-magician",
        "beautific": "beautific|beatific",
        **{name: name for name in ("mage", "vampire", "wraith", "changeling", "spirit", "psychic", "gypsy")},
        **{name: name for name in ("fomor", "consor", "bygone", "other")},
    },
)
_LEVELS = "power|power-level|level|discipline|pathos|faith|magic-skill|psychic-phenomena|blood-affinity|cost|point-cost"
_SIDE = Grammar(
    "side",
    clauses=(
        Clause("roll", "# <n>; roll # <n>"),
        _STATED,
        _NO_SUCCESSES,
        Clause("power", f"[at|with] {_LEVELS} [:] <n>"),
        Clause("rank", "rank <n>"),
        Clause("active", "[already] active"),
        Clause("unrolled", "no roll; unrolled; without [a] roll|rolling"),
        Clause("initiative", "initiative|init <n>"),
        *_CREATURES,
        *(clause for name in ("obfuscate", "chimerstry", "protean") for clause in _graded(name, name, "<n>")),
        *_WILLPOWER,
    ),
)
_SHARE = Grammar("share")
_COMBATANT = (
    Clause("bonus", "<change>"),
    Clause("extra_actions", "[with] <n> extra actions|action; extra actions : <n>"),
    Clause("extra_actions", "[with] an extra action", 1),
)
_MAGIC_DAMAGE = (_STATED, _SOURCE, _HALVE, _AGGRAVATED)

GRAMMARS: tuple[Grammar, ...] = (
    Grammar(
        "pool",
        clauses=(*_EXTENDED, _OUTMATCHED, Clause("against", "against|vs|versus # <n>; against|vs|versus roll <roll>")),
        parts=(Parts(_SHARE, "dice", "split [into|as]"), Parts(_SIDE, "vs", "resisted|opposed by")),
    ),
    Grammar("split", "split|splitting", parts=(Parts(_SHARE, "dice", "into; :"),)),
    Grammar(
        "cast",
        "cast|casting|casts",
        (*_MANNER, *_MODIFIERS, *_FUEL, *_ROTE, *_TAUGHT, *_CROSSING, *_TARGETS, *_EXTENDED, _OUTMATCHED),
        rated=True,
    ),
    Grammar("backlash", "backlash; paradox backlash", bare=True),
    Grammar(
        "countermagic",
        "countermagic|counter-magic|countermagick|counter",
        (*_THREATS, *_COUNTERS, *_WILLPOWER, _AGAINST),
        rated=True,
        bare=True,
    ),
    Grammar("counterspell", "counterspell", (_AGAINST,), bare=True),
    Grammar("resist", "resist|resisting [magic] [with|using]", (*_WILLPOWER, _AGAINST), bare=True),
    Grammar("sense", "sense|sensing [magic]", bare=True),
    Grammar("aim", "aim|aiming"),
    Grammar("dodge", "dodge|dodging", (_AGAINST, Clause("ranged", "ranged; at range")), bare=True),
    Grammar("soak", "soak|soaking", (*_SOAKING, _AGAINST), bare=True),
    Grammar(
        "damage",
        "damage|dmg",
        (Clause("bonus", f"+|plus [extra|net|my|the] {_SUCCESSES}"), _SOURCE, _HALVE, _AGGRAVATED),
        follows=True,
    ),
    Grammar("magic-damage", "magic|magical|magick|spell damage|dmg", _MAGIC_DAMAGE, rated=True, follows=True),
    Grammar("halve", "halve [magic] [damage]", _MAGIC_DAMAGE, rated=True, follows=True),
    Grammar(
        "hit",
        "hit",
        (
            Clause("source", "with [roll] <roll>"),
            Clause("dodged", "dodged|dodge|dodging [by|with] <roll>"),
            Clause("aimed", "aimed|aim|attack [by|with] <roll>"),
            Clause("soak", "soak <n> [d|dice]"),
            Clause("soak", "no soak; unsoakable|unsoaked", 0),
            *_SOAKING,
        ),
        parts=(Parts(Grammar("victim"), "name"),),
    ),
    Grammar(
        "initiative",
        "initiative|init",
        _COMBATANT,
        bare=True,
        parts=(Parts(Grammar("combatant", clauses=_COMBATANT), "name"),),
    ),
    Grammar(
        "oppose",
        "oppose|opposed|opposition|contest",
        (
            Clause("countered", "countered|countermagic [by|:] <n>"),
            Clause("counter", "countered|countermagic [by] # <n>"),
            *_EXTENDED,
        ),
        parts=(Parts(_SIDE, "vs"),),
    ),
    Grammar("resisted", "resisted", _EXTENDED, parts=(Parts(_SIDE, "vs"),)),
    Grammar("rote-cost", "rote cost|costs [of|for]; cost of [a] rote", rated=True),
    Grammar(
        "foci",
        "foci [dropped]",
        _choices(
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
