"""The people and episodes of the sample chronicle, in the words that they mail."""

from typing import NamedTuple

from bot.demo.stage import ANA, BO, BOT, DEV, LIST, STORYTELLER, ZOE, Writer

SHEETS = {
    ANA: "str 3, dex 4, stamina 3, perception 3, wits 3, alertness 3, athletics 2, dodge 3, firearms 3, stealth 2, "
    "streetwise 3, arete 3, avatar 2, willpower 6, quintessence 4, forces 3, prime 2, correspondence 1",
    ZOE: "dex 2, stamina 2, charisma 4, perception 4, wits 3, alertness 2, awareness 4, expression 3, medicine 2, "
    "meditation 3, dodge 1, arete 4, avatar 4, willpower 8, quintessence 6, life 3, prime 3, spirit 3",
    BO: "str 4, dex 3, stamina 4, perception 2, wits 4, alertness 2, athletics 3, brawl 4, dodge 2, drive 2, "
    "survival 3, arete 2, avatar 3, willpower 5, quintessence 3, entropy 2, mind 2",
    DEV: "dex 2, stamina 2, perception 3, intelligence 5, wits 2, alertness 1, computer 3, enigmas 3, research 4, "
    "science 4, arete 3, avatar 1, willpower 7, quintessence 2, matter 3, time 2, forces 2",
}

# What each character is wont to try. A difficulty goes in the gap.
HABITS = {
    ANA: (
        "dex+dodge diff {} to dive behind the crates",
        "dex+stealth diff {} to slip past the night watchman",
        "wits+streetwise diff {} to find who sold the keys",
        "dex+firearms diff {} then damage 4d +successes",
        "cast forces 2 coincidental to blow the fuses",
    ),
    ZOE: (
        "per+awareness diff {} to feel what happened here",
        "cha+expression diff {} to calm the congregation",
        "wits+medicine diff {} to stop the bleeding",
        "cast life 3 coincidental to close the wound",
        "cast spirit 2 coincidental to speak with the bell",
    ),
    BO: (
        "str+brawl diff {} to put him through the door",
        "dex+athletics diff {} to clear the fence",
        "wits+drive diff {} to lose the grey van",
        "stamina+survival diff {} to outlast the storm",
        "cast entropy 2 coincidental to find the weak link",
    ),
    DEV: (
        "int+research diff {} to trace the shipping company",
        "int+enigmas diff {} to break the cipher",
        "int+computer diff {} to get into the cameras",
        "per+science diff {} to name the residue",
        "cast matter 3 vulgar to turn the lock to salt",
    ),
}


class Beat(NamedTuple):
    """`{last}` stands for the number of the latest roll, and `{soon}` for a date a few days on."""

    writer: Writer
    to: str
    text: str
    vouched: bool = True


def _call(words: str) -> tuple[Beat, ...]:
    return Beat(STORYTELLER, LIST, f"Everyone roll {words}"), *(Beat(player, LIST, "roll") for player in SHEETS)


_WARD = 'cast prime 2 coincidental extended "the ward" need 12'

# Each is a thread on the list: what is set down here, and then the players' habits.
EPISODES: dict[str, tuple[Beat, ...]] = {
    "The warehouse on Pier 9": (
        Beat(ANA, BOT, "dex+dodge 4d diff 6"),
        *_call("per+alertness diff 7"),
        Beat(ZOE, BOT, "per+awareness diff 6 secret to see whether Marcus is lying"),
    ),
    "Vespers at St Brigid's": (
        *(Beat(mage, LIST, _WARD) for mage in (ZOE, ANA, ZOE)),
        Beat(BO, LIST, "str+athletics 9d diff 5 to hold the doors"),
        Beat(STORYTELLER, BOT, "void {last} Kestrel has 7 dice, not 9"),
        Beat(DEV, BOT, "per+alertness diff 8 blind"),
    ),
    "The men in grey": (
        *(Beat(player, LIST, "initiative") for player in SHEETS),
        Beat(STORYTELLER, LIST, "dex+firearms 6d diff 6 as Agent Pale"),
        Beat(STORYTELLER, LIST, "damage 4d as Agent Pale"),
        Beat(BO, LIST, "soak"),
        Beat(ANA, LIST, "cast forces 3 prime 2 vulgar witnessed quint 2 to bring down the lightning"),
        Beat(ANA, LIST, "magic damage forces 3, 2 successes"),
        Beat(ZOE, LIST, "countermagic"),
        Beat(STORYTELLER, BOT, "amend botch no-successes from {soon}"),
    ),
    "What the archive remembers": (
        Beat(DEV, BOT, "int+research diff 7 secret to look up Inès's order"),
        Beat(DEV, BOT, "reveal {last}"),
        Beat(BO, LIST, "dex+athletics diff 9 to reach the top shelf"),
        Beat(STORYTELLER, BOT, "rescore {last} diff 6"),
        *_call("wits+alertness diff 6"),
    ),
    "Across the Gauntlet": (
        Beat(ZOE, LIST, "cast spirit 3 vulgar gauntlet 6 clothes"),
        Beat(BO, LIST, "resist"),
        Beat(STORYTELLER, LIST, "oppose 4d diff 6 power 3 as Agent Pale vs 5d diff 6 power 4 as The Bell"),
        Beat(ANA, LIST, "roll 2d6+1 for the hours lost"),
    ),
    "The storm breaks": (
        Beat(DEV, LIST, "int+science diff 7 wp to read the barometer"),
        Beat(STORYTELLER, LIST, "backlash 5d as Agent Pale"),
    ),
}

# What is left hanging at the end: a call that two have yet to answer, a typo, and a mail that nobody vouches for.
LOOSE_ENDS = (
    *_call("per+alertness diff 8")[:3],
    Beat(DEV, BOT, "int+enigmas diff 7 wq"),
    Beat(BO, BOT, "str+brawl diff 4 to end this", vouched=False),
)
