"""Rolls in which each success cancels one of another roll's; and the two that only sense or aim magic."""

from dataclasses import dataclass, replace

from bot.report import line
from bot.rules.action import Result
from bot.rules.pool import Pool, extend
from bot.rules.settings import Rules


@dataclass(frozen=True, kw_only=True)
class Defence(Pool):
    against: tuple[int | None, int] | None = None  # the roll that it cancels, and that one's successes or levels

    def conclude(self, result: Result, rules: Rules) -> Result:
        if not self.against:
            return result
        number, threat = self.against
        left = max(0, threat - (result.successes or 0))
        shown = line("combat.cancelled", number=number, threat=threat, left=left, levels=isinstance(self, Soak))
        return replace(extend(result, shown), total=left)


class Dodge(Defence):
    kind = "dodge"


class Resist(Defence):
    kind = "resist"


class Soak(Defence):
    kind = "soak"
    botches = False


@dataclass(frozen=True, kw_only=True)
class Countermagic(Defence):
    kind = "countermagic"
    method: str  # its row of the table

    def conclude(self, result: Result, rules: Rules) -> Result:
        result = super().conclude(result, rules)
        if banality := rules.tables["countermagic"][self.method]["banality"]:
            result = extend(result, line("magic.banality", points=banality))
            return replace(result, effects={**result.effects, "banality": banality})
        return result


class Sense(Pool):
    kind = "sense"


class Aim(Pool):
    kind = "aim"
