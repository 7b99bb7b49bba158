"""Each kind of roll goes into the ledger by mail, and `verify` scores it again."""

from types import SimpleNamespace

import pytest

from bot.audit.verify.exported import verify_export
from bot.audit.verify.ledger import verify_ledger
from bot.rules.action import Action
from bot.rules.catalogue import KINDS
from tests.records import export_of, keyed_group, lines_of, save_mbox, written
from tests.servers import ANA, LIST, STORYTELLER, Sink

SHEET = (
    "set str 3, dex 3, stamina 3, perception 3, wits 3, alertness 2, dodge 2, firearms 3, occult 2, stealth 2, "
    "arete 4, avatar 3, willpower 9, quintessence 9, paradox 5, forces 3, prime 2, spirit 3"
)
SEED = 2  # of the Message-IDs, under which rolls 1 to 3 succeed
# The hits come last, since wounds take dice away.
REQUESTS = [
    (ANA, "dex+firearms then damage 4d +successes"),
    (ANA, "cast forces 3 prime 2 vulgar witnessed quint 2"),
    (ANA, "roll 3d6-2"),
    (ANA, "per+alertness diff 6+2 spec wp if botch"),
    (ANA, "wits+occult, extended grimoire, need 30, x2"),
    (ANA, "dex+firearms split 4d to shoot, 2d diff 7 to reload"),
    (ANA, "dex+stealth resisted by per+alertness 4d"),
    (ANA, "cast spirit 3 coincidental gauntlet 7 clothes"),
    (ANA, "cast forces 3 vulgar, extended siege, outmatched 1"),
    (ANA, "cast forces 3 vulgar then damage"),
    (ANA, "backlash"),
    (ANA, "resist"),
    (ANA, "sense"),
    (ANA, "aim per+forces"),
    (ANA, "dodge against #1"),
    (ANA, "soak against #2"),
    (ANA, "magic damage forces 3, 2 successes"),
    (ANA, "magic damage #3, halve"),
    (ANA, "countermagic against #3"),
    (ANA, "countermagic glamour 4"),
    (ANA, "initiative wits 3 dex 2, 2 extra actions"),
    (STORYTELLER, "initiative Marcus, Guard +4"),
    (ANA, "oppose arete vs garou gnosis 5"),
    (ANA, "oppose #3 vs 2 successes power 4 active, countered 2"),
    (ANA, "oppose arete vs 4 successes power 5 active, extended duel"),
    (STORYTELLER, "hit Guard with 2, soak 3d"),
    (STORYTELLER, "hit Marcus with 2, no soak"),
]
ROLLED = sorted(kind for kind, stored in KINDS.items() if issubclass(stored, Action))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("kinds"), {"magic_damage": "successes-times-sphere"}
    with Sink() as sink, keyed_group(folder, sink, game={"settings": settings}) as group:
        group.mail(SHEET)
        for place, (sender, request) in enumerate(REQUESTS):
            sent = group.mail(request, sender, Message_ID=f"<{SEED}.{place}@players.example>")
            assert sent[0].recipient == LIST, sent[0].text
        mbox = save_mbox(folder / "mbox", [mail.raw for mail in sink.mails])
        return SimpleNamespace(config=group.config, export=export_of(group), mbox=mbox, rolls=group.rolls)


def test_they_all_verify_in_the_ledger_and_against_their_announcements(game, tmp_path):
    (tmp_path / "export").write_text(game.export)
    for verdict in (*verify_ledger(game.config), verify_export(tmp_path / "export", [game.mbox])):
        assert (verdict.faults, verdict.rolls) == ([], len(game.rolls))


@pytest.mark.parametrize("kind", ROLLED)
def test_a_forged_result_of_each_kind_is_caught(game, tmp_path, kind):
    entry = next(roll.facts["n"] for roll in game.rolls if roll.action["kind"] == kind)
    lines = lines_of(game.export)
    result = lines[entry - 1]["body"]["result"]
    number = "total" if "total" in result else "successes"
    result[number] += 1
    (tmp_path / "export").write_text(written(lines))
    [fault] = verify_export(tmp_path / "export").faults
    assert fault.startswith(f"Entry {entry} ")
    assert f"gives its {number} as" in fault
