"""Binds rolls with more than one party: opposition, resisted rolls and initiative."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.game.binding.binding import Binding, Refusal, counted
from bot.game.binding.defences import named_traits, scored, successes_of
from bot.game.binding.scene import Bound, Logged, Sheet
from bot.language.requests import Request, Trait
from bot.report import line
from bot.rules.initiative import Combatant, Initiative
from bot.rules.magic import Cast
from bot.rules.opposition import Opposition, Side
from bot.rules.pool import Pool, Roll

_DISCIPLINES = ("obfuscate", "chimerstry", "protean")
_ROLLED_BY = {"Arete": "mage", "Gnosis": "garou", "Glamour": "changeling"}
_INITIATIVE = {"d10": ("Wits", "Dexterity"), "pool": ("Wits", "Alertness")}


@contextmanager
def _part(whole: Binding, part: Request, *, own: bool) -> Iterator[Binding]:
    """A party's binding, with its own sheet if it is named, or the sender's if it is the sender's `own`."""
    sheet = whole.scene.sheet(part.character) if part.character else whole.sheet if own else Sheet()
    binding = Binding(
        replace(part, difficulty=whole.request.difficulty) if not part.difficulty else part, whole.scene, sheet
    )
    try:
        yield binding
    except Refusal as refusal:
        refusal.fixed = None  # It would stand for this party alone.
        raise
    name = sheet.name or part.character
    whole.notes += [line("binding.whose", name=name, note=note) if part.character else note for note in binding.notes]


def resisted(whole: Binding) -> Bound:
    """A pool that is `resisted by` another, or that is rolled `against` a logged one."""
    request = whole.request
    mine = replace(request, kind="side", terms={}, parts=(), character=None)
    theirs = [Request("side", terms={"roll": whole.terms["against"]})] if "against" in whole.terms else []
    sides = Binding(replace(request, difficulty=None, parts=(*theirs, mine, *request.parts)), whole.scene, whole.sheet)
    return oppose(sides)


def oppose(whole: Binding) -> Bound:
    parts, terms = whole.request.parts, whole.terms
    if len(parts) != 2:
        raise Refusal("two_sides")
    first, second = (part.terms.get("initiative") for part in parts)
    if first is not None and second is not None and second < first:
        raise Refusal("too_slow", attacker=first, defender=second)
    own = next((part for part in parts if not part.character and not part.terms.keys() & {"roll", "successes"}), None)
    sides = []
    for part in parts:
        with _part(whole, part, own=part is own) as binding:
            sides.append(_side(binding, own=part is own, powered=whole.request.kind == "oppose"))
    attacker, defender = sides
    if (attacker.power is None) != (defender.power is None):
        raise Refusal("no_power", role="attacker" if attacker.power is None else "defender")
    if attacker.power is None and whole.request.kind == "oppose":
        whole.note("no_powers")
    countered = terms.get("countered", 0) + (
        scored(whole, terms["counter"]).result.reached if "counter" in terms else 0
    )
    needed = whole.request.needed or parts[0].needed or parts[1].needed
    if needed and "extended" not in terms:
        raise Refusal("contest_need")
    action = Opposition(attacker=attacker, defender=defender, countered=countered, needed=needed)
    return whole.bound(action, next((side.roll for side in sides if side.pays), None))


def _side(binding: Binding, *, own: bool, powered: bool) -> Side:
    request, terms = binding.request, binding.terms
    logged = scored(binding, terms["roll"]) if "roll" in terms else None
    creature = _creature(binding, logged, own=own)
    power = _power(binding, creature, logged) if powered else terms.get("power")
    name = binding.sheet.name or request.character if request.character else logged and logged.character
    side = Side(name=name or None, power=power, active="active" in terms)
    sources = terms.keys() & {"roll", "successes", "unrolled"}
    if len(sources) > 1 or (sources and request.dice and not request.traits):
        raise Refusal("one_source")
    if request.willpower and (sources or not own):
        raise Refusal("side_willpower")
    if logged:
        return _logged(side, logged)
    if "unrolled" in terms and power is None:
        raise Refusal("no_power", role="")
    if sources:
        return replace(side, successes=(terms.get("successes", power),))
    usual = binding.rules.tables["creatures"].get(creature, {}).get("pool", ())
    pool = binding.pool(*usual, typed=named_traits(binding)) | {"needed": None}
    return replace(side, roll=Pool(**pool, **binding.target()), pays=own)


def _logged(side: Side, logged: Logged) -> Side:
    side = replace(side, number=logged.number, successes=(successes_of(logged),))
    progress = logged.action.extended if isinstance(logged.action, Roll) else None
    if not progress or logged.result.outcome == "botch":
        return side
    return replace(side, successes=(*progress.earlier, logged.result.successes or 0), deducted=progress.outmatched)


def _creature(binding: Binding, logged: Logged | None, *, own: bool) -> str | None:
    """Its row in the table of creatures: as named, or by what it rolls, or by its sheet."""
    terms, traits = binding.terms, named_traits(binding)
    if named := next((name for name in _DISCIPLINES if name in terms), terms.get("creature")):
        return str(named)
    if "rank" in terms:
        return "garou"
    rolled = [trait.name for trait in traits] or (
        logged.action.traits if logged and isinstance(logged.action, Roll) else ()
    )
    if len(rolled) == 1 and rolled[0] in _ROLLED_BY:
        return _ROLLED_BY[rolled[0]]
    has_sheet = binding.sheet.ratings and (own or binding.request.character)
    return binding.creature if has_sheet and not traits and not binding.request.dice and not logged else None


def _power(binding: Binding, creature: str | None, logged: Logged | None) -> int | None:
    terms, row = binding.terms, binding.rules.tables["creatures"].get(creature or "")
    if "power" in terms or not row:
        return terms.get("power")
    trait = "Rank" if creature == "garou" and binding.rules.garou_power == "rank" else row["power"]
    typed = terms.get(trait.lower(), dict(named_traits(binding)).get(trait))
    if typed is not None and typed is not True:
        return int(typed)
    if logged and isinstance(logged.action, Cast) and logged.action.arete and trait == "Arete":
        return logged.action.arete
    if logged and isinstance(logged.action, Pool) and logged.action.traits == (trait,):
        return logged.action.dice
    if not binding.sheet.veiled and (rating := binding.on_sheet(trait)) is not None:
        return rating
    if binding.request.dice and [name for name, _ in named_traits(binding)] in (
        [trait],
        [] if row["pool"] == [trait] else None,
    ):
        return binding.request.dice
    raise Refusal("which_power", creature=creature, trait=trait)


def initiative(whole: Binding) -> Bound:
    request, rules = whole.request, whole.rules
    if request.willpower or any(part.willpower for part in request.parts):
        raise Refusal("idle_willpower")
    if request.parts and (request.traits or request.dice or request.terms):
        raise Refusal("initiative_names")
    combatants = [] if request.parts else [_combatant(whole)]
    for part in request.parts:
        with _part(whole, part, own=False) as binding:
            combatants.append(_combatant(binding))
    names = [one.name.casefold() for one in combatants]
    if twice := next((one.name for one in combatants if names.count(one.name.casefold()) > 1), None):
        raise Refusal("combatant_twice", name=twice)
    if any(one.extra_actions for one in combatants) and not rules.extra_actions_add_initiative:
        whole.note("idle_extra_actions")
    if rules.initiative == "d10":
        return whole.bound(Initiative(combatants=tuple(combatants)))
    whole.request = next((part for part in request.parts if part.difficulty and not request.difficulty), request)
    difficulty = whole.target("initiative")["difficulty"]
    whole.request = request
    bound = whole.bound(Initiative(combatants=tuple(combatants), difficulty=difficulty))
    return replace(bound, dice=None if request.parts else combatants[0].rating, difficulty=difficulty)


def _combatant(binding: Binding) -> Combatant:
    """`+5` alone is all that is added to the die, and after traits it is added to them."""
    request, system = binding.request, binding.rules.initiative
    name, usual, bonus = binding.sheet.name or request.character or "", _INITIATIVE[system], binding.terms.get("bonus")
    if not {trait.name for trait in request.traits} <= set(usual):
        raise Refusal("initiative_traits", traits=usual, system=system)
    traits = tuple(Trait(trait, binding.typed(trait)) for trait in usual)
    whole_pool = request.dice if all(trait.rating is None for trait in traits) else None
    if bonus is not None and not request.traits and not whole_pool:
        if bonus < 1:
            raise Refusal("initiative_rating", name=name, traits=usual)
        whole_pool, bonus = bonus, 0
    if not whole_pool and any(binding.rating(trait) is None for trait in usual):
        raise Refusal("initiative_rating", name=name, traits=usual)
    binding.request = replace(request, dice=whole_pool)
    # Under `d10` the ratings are no pool, so wounds take nothing from them.
    rating = binding.pool(typed=traits, reflexive=system == "d10")["dice"] + (bonus or 0)
    binding.request = request
    return Combatant(name=name, rating=counted(rating), extra_actions=binding.terms.get("extra_actions", 0))
