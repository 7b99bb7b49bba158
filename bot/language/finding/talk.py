"""Says why words make the dice beside them talk: the past, a condition, a negation, an example, a plan."""

from collections.abc import Sequence

from bot.language.finding import marks


def condition(folded: str) -> bool:
    found = marks.CONDITION.finditer(folded)
    return any(not marks.WONDERING.search(folded, max(0, match.start() - 40), match.start()) for match in found)


def around(folded: str) -> str | None:
    """Why the words that lead up to dice make them talk."""
    folded = folded[-300:]
    if condition(folded):
        return "condition"
    fresh = folded[pivot.end() :] if (pivot := marks.PIVOT.match(folded)) else folded
    return next((why for why, signs in marks.AROUND.items() if signs.search(fresh if why == "past" else folded)), None)


def introduces(folded: str) -> str | None:
    """Why a sentence makes the dice in the next one talk."""
    end = folded.rstrip(" \"')]")
    if end.endswith((":", "...")):
        return around(folded)
    if end.endswith((".", "!", "?")):
        why = around(folded) if marks.POINTING.search(folded) else None
        return why if why in ("example", "negation", "past") else None
    why = around(folded)
    return (
        why
        if why in ("example", "negation", "past") or (why == "condition" and marks.CONDITION.match(folded))
        else None
    )


def depends(before: str, folded: str) -> bool:
    """Whether a sentence takes up the condition in the one before: `If he shoots, I dodge. In that case, roll`."""
    return (marks.IN_THAT_CASE.search(folded) is not None) and (condition(before) or before.endswith("?"))


def retracts(folded: str) -> bool:
    return marks.RETRACTING.match(folded) is not None


def asks_politely(folded: str) -> bool:
    return marks.PLEASING.search(folded) is not None


def in_clause(words: Sequence[str], politely: bool = False) -> str | None:
    """Why the words before the verb, in its own clause, make it talk. To the bot, `can you roll` is an order."""
    clause = marks.PLEASING.sub("", " ".join(words)) if politely else " ".join(words)
    left = marks.INTENDING.sub("", clause).split()
    return next((why for why, signs in marks.IN_THE_CLAUSE.items() if not signs.isdisjoint(left)), None)


def after(folded: str) -> str | None:
    """Why the words from the dice onward make them talk. A label may tell of any time."""
    if condition(folded):
        return "condition"
    plain, aside = marks.LABEL.split(folded, maxsplit=1)[0], folded.partition(",")[2]
    why = next((why for why, signs in marks.AFTER.items() if signs.search(plain)), None)
    if why or (marks.AFTER["past"].search(aside) and not marks.LABEL.search(aside)):
        return why or "past"
    return "example" if marks.FOR_EXAMPLE.search(folded) else None


def is_commented_on(folded: str, whole: bool) -> bool:
    """Whether dice and their label are the subject of a verb: `dex+dodge for that jump seems harsh`."""
    found = marks.COMMENT.match(folded)
    return found is not None and not (whole and " to " in found[0] and found["being"] and not found["judged"])


def announces_a_roll(folded: str) -> bool:
    """Whether a sentence without dice says that some are coming: `Rolling to dodge.`"""
    return marks.ANNOUNCING.search(folded) is not None and not around(folded) and not after(folded)


def status(folded: str) -> str | None:
    return "status" if marks.STATUS.search(folded) else None


def beside(before: str, after: str, casual: bool) -> str | None:
    """Why a bracket is only mentioned by its sentence. Round brackets are `casual`: any talk of dice may have them."""
    if (
        marks.FOR_EXAMPLE.search(after)
        or marks.MENTIONING.search(before)
        or (not before and is_predicate(after.partition(" ")[0]))
    ):
        return "example"
    if (casual and after.startswith(("was ", "were "))) or (
        marks.AFTER["past"].search(after) and (casual or marks.GAME_TALK.search(after))
    ):
        return "past"
    return "mention" if casual and marks.GAME_TALK.search(f"{before} {after}") else None


def is_predicate(word: str) -> bool:
    """Whether a word after dice makes them the subject of a remark, as in `dex+dodge is hard`."""
    return word in marks.PREDICATES
