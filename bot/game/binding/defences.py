"""Binds the rolls that answer an attack: dodging, soaking, resisting, sensing and countermagic."""

from dataclasses import replace

from bot.game.binding.binding import Binding, Refusal
from bot.game.binding.scene import Bound, Logged
from bot.game.binding.spheres import SPIRIT, sphere_rating
from bot.language.requests import Trait
from bot.language.traits import SPHERES
from bot.rules.damage import Damage, MagicDamage
from bot.rules.defences import Countermagic, Dodge, Resist, Sense, Soak
from bot.rules.health import soaks_aggravated
from bot.rules.magic import Cast

_SENSES = ("Awareness", "Alertness", "Primal-Urge", "Kenning")


def scored(binding: Binding, number: int) -> Logged:
    """An earlier roll that counted successes."""
    logged = binding.scene.logged(number)
    if logged.result.successes is None:
        raise Refusal("no_successes_there", number=number)
    return logged


def successes_of(logged: Logged) -> int:
    """Of an opposition, only the attacker's margin is anything to answer or build on."""
    return 0 if logged.result.winner == "defender" else logged.result.reached


def _against(binding: Binding) -> tuple[int, int] | None:
    number = binding.terms.get("against")
    return None if number is None else (number, successes_of(scored(binding, number)))


def named_traits(binding: Binding) -> tuple[Trait, ...]:
    """Its traits, with Willpower where the grammar has had to take that as a term."""
    will = binding.terms.get("will")
    return *binding.request.traits, *([] if will is None else [Trait("Willpower", None if will is True else will)])


def dodge(binding: Binding) -> Bound:
    if "ranged" in binding.terms and not binding.request.difficulty:
        raise Refusal("dodge_cover")
    pool = binding.pool("Dexterity", "Dodge")
    return binding.bound(Dodge(**pool, **binding.target("dodge"), against=_against(binding)))


def resist(binding: Binding) -> Bound:
    pool = binding.pool(reflexive=True, typed=named_traits(binding) or (Trait("Willpower"),))
    return binding.bound(Resist(**pool, **binding.target("resist"), against=_against(binding)))


def sense(binding: Binding) -> Bound:
    if binding.creature == "mortal":
        raise Refusal("mortal_senses")
    best = max(_SENSES, key=lambda name: binding.sheet.ratings.get(name, -1))
    if len(binding.request.traits) == 1 and binding.request.traits[0].name in _SENSES and not binding.request.dice:
        pool = binding.pool(typed=(Trait("Perception"), *binding.request.traits))
    else:
        pool = binding.pool("Perception", best)
    if binding.sheet.veiled and not binding.request.traits:
        pool["traits"] = ()  # They would show which of them is the best.
    return binding.bound(Sense(**pool, **binding.target()))


def soak(binding: Binding) -> Bound:
    against, aggravated = None, "aggravated" in binding.terms
    if (number := binding.terms.get("against")) is not None:
        logged = binding.scene.logged(number)
        if not isinstance(logged.action, Damage | MagicDamage):
            raise Refusal("not_damage", number=number, damage=logged.followed_by)
        against, aggravated = (number, logged.result.total or 0), aggravated or logged.action.aggravated
    if aggravated and not may_soak_aggravated(binding):
        raise Refusal("cannot_soak", mortal=binding.creature == "mortal")
    return binding.bound(replace(soak_pool(binding), against=against))


def may_soak_aggravated(binding: Binding) -> bool:
    may = soaks_aggravated(binding.creature, binding.terms.get("prime", sphere_rating(binding, "Prime")))
    if may is None:
        binding.note("unchecked_aggravated")
    return may is not False


def soak_pool(binding: Binding) -> Soak:
    worn = [name for name in ("Armour", "Armor") if name in binding.sheet.ratings and "armour" not in binding.terms]
    binding.request = replace(binding.request, extra_dice=binding.request.extra_dice + binding.terms.get("armour", 0))
    pool = binding.pool("Stamina", *worn[:1], reflexive=True)
    if binding.sheet.veiled and not binding.request.traits:
        pool["traits"] = ()  # They would show whether there is armour.
    return Soak(**pool, **binding.target("soak"))


def counterspell(binding: Binding) -> Bound:
    binding.terms = {**binding.terms, "method": "counterspell"}
    return countermagic(binding)


def countermagic(binding: Binding) -> Bound:
    traits = tuple(trait for trait in named_traits(binding) if trait.name not in SPHERES)
    spheres = [trait.name for trait in binding.request.traits if trait.name in SPHERES]
    against = _against(binding)
    if against and not spheres and isinstance(effect := binding.scene.logged(against[0]).action, Cast):
        spheres = [name for name, _ in effect.spheres]
    method = _method(binding, {trait.name for trait in traits}, spheres)
    row = binding.rules.tables["countermagic"][method]
    if row["pool"] and not {trait.name for trait in traits} <= set(row["pool"]):
        raise Refusal("counter_pool", method=method, pool=row["pool"])
    if row["only"] and spheres and set(spheres).isdisjoint(row["only"]):
        raise Refusal("ward_only", method=method, only=row["only"])
    if not (row["difficulty"] or binding.request.difficulty):
        raise Refusal("counter_as_called")
    if method == "mage":
        _check_dots(binding, spheres)
    binding.request = replace(binding.request, dice=binding.request.dice or row["dice"] or None)
    rated = dict(traits)
    pool = binding.pool(typed=tuple(Trait(name, rated.get(name)) for name in row["pool"]) or traits)
    binding.note("counter_method", method=method)
    return binding.bound(Countermagic(**pool, **binding.target(row["difficulty"]), method=method, against=against))


def _method(binding: Binding, traits: set[str], spheres: list[str]) -> str:
    """The row of the table, by who counters and then by what."""
    creature = {"undying": "mummy", "sorcerer": "counterspell"}.get(binding.creature, binding.creature)
    if method := binding.terms.get("method"):
        return str(method)
    if "Glamour" in traits or "Occult" in traits:
        return "changeling" if "Glamour" in traits else "counterspell"
    if creature in ("changeling", "mummy", "vampire", "counterspell") and "Arete" not in traits:
        return creature
    threat = binding.terms.get("threat", "mage")
    if threat == "cantrip":
        if traits not in ({"Arete"}, {"Willpower"}):
            raise Refusal("cantrip_choice")
        return f"cantrip-{traits.pop().lower()}"
    if threat == "gift" and (sphere_rating(binding, "Spirit") or not set(spheres).isdisjoint(SPIRIT)):
        return "mage"
    return str(threat)


def _check_dots(binding: Binding, spheres: list[str]) -> None:
    ratings = {name: sphere_rating(binding, name) for name in spheres}
    if lacking := [name for name, rating in ratings.items() if rating == 0]:
        raise Refusal("counter_spheres", lacking=lacking)
    if not ratings or None in ratings.values():
        binding.note("unchecked_counter")
