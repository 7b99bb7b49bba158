"""Says why words make the dice beside them talk: the past, a condition, a negation, an example, a plan."""

from collections.abc import Sequence

from bot.language.finding import marks
from bot.language.tokens import fold


def condition(folded: str) -> bool:
    return any(
        not marks.WONDERING.search(folded, max(0, match.start() - 40), match.start())
        and not (marks.IDLE_IN_A_STORY.match(folded, match.end()) and is_narration(folded))
        for match in marks.CONDITION.finditer(folded)
    )


def _condition_after(folded: str) -> bool:
    folded = marks.SUPPOSED_IN_A_LABEL.sub(" ", marks.IDLE_IF.sub("", folded))
    first = marks.CONDITION.search(folded)
    return bool(first and not marks.REPORTED.search(folded[: first.start()][-200:])) and condition(folded)


def without_idle_if(text: str) -> str:
    """The request without words that ask nothing of the bot: `, if that's the right roll`, `by Friday`."""
    idle = marks.IDLE_IF.search(fold(text))
    return text[: idle.start()] + text[idle.end() :] if idle else text


def is_narration(folded: str) -> bool:
    return marks.NARRATED.search(folded) is not None and not marks.OF_THE_TABLE.search(folded)


def around(folded: str) -> str | None:
    """Why the words that lead up to dice make them talk."""
    folded = marks.SPEECH.sub("", folded)[-300:]
    folded = folded[upshot.end() :] if (upshot := marks.UPSHOT.match(folded)) else folded
    if condition(folded) or (marks.AWAITING.match(folded) and "," not in folded and not is_narration(folded)):
        return "condition"
    if is_narration(folded) and "example" not in folded:
        return None
    folded = folded.rpartition(" but ")[2]
    fresh = folded[pivot.end() :] if (pivot := marks.PIVOT.match(folded)) else folded
    return next((why for why, signs in marks.AROUND.items() if signs.search(fresh if why == "past" else folded)), None)


def introduces(folded: str, apart: bool) -> str | None:
    """Why a sentence makes the dice in the next one talk. From a paragraph `apart`, it must point at them."""
    end = folded.rstrip(" \"')]")
    if end.endswith(":") or (end.endswith("...") and not apart):
        return around(folded)
    shown = marks.DISPLAYING.search(end[-40:]) and (not end.endswith(" was") or marks.OF_THE_TABLE.search(end))
    if shown and not is_narration(folded):
        return around(folded) or "example"
    aside = apart and end.count(" ") > 3  # too long for a heading
    if marks.CONDITION.match(folded) and not end.replace("...", "").endswith((".", "!", "?")):
        dangles = not marks.MAIN_CLAUSE.match(folded) and (not aside or marks.OF_THE_STORY.match(folded))
        return "condition" if dangles and condition(folded) else None
    if aside or end.endswith((".", "!", "?")):
        if folded.startswith("only if"):
            return "condition"
        why = around(folded) if marks.POINTING.search(folded) and not is_narration(folded) else None
        return why if why in ("example", "negation", "past") else None
    why = around(folded)
    return why if why in ("example", "negation", "past") else None


def supposes(folded: str) -> bool:
    return marks.SUPPOSING.match(folded) is not None


def depends(before: str, folded: str) -> bool:
    """Whether a sentence takes up the condition in the one before: `If he shoots, I dodge. In that case, roll`."""
    if folded.startswith("and i'll") and marks.WAITING.search(f"{before} and "):
        return True
    return (marks.IN_THAT_CASE.search(folded) is not None) and (condition(before) or before.endswith("?"))


def holds_back(folded: str) -> bool:
    """Whether a sentence says that nothing is to be rolled yet: `Can you confirm before I roll?`"""
    return "roll" in folded and marks.HOLDING_BACK.search(folded) is not None


def gives_the_word(folded: str) -> bool:
    """Whether a sentence asks for the roll that the one before only spoke of: `Rolling it now.`"""
    return marks.GOING_AHEAD.fullmatch(folded) is not None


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
    if _condition_after(folded):
        return "condition"
    if withheld := next((why for why, signs in marks.WITHHELD.items() if signs.search(folded)), None):
        return withheld
    folded = marks.TO_FOLLOW.sub("", folded)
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
    if casual and before.startswith(("that ", "your ", "my ")) and is_predicate(after.partition(" ")[0]):
        return "mention"
    if is_narration(f"{before} {after}") and not (casual and after.startswith(("was ", "were "))):
        return None
    if (
        marks.FOR_EXAMPLE.search(after)
        or marks.MENTIONING.search(before)
        or (not before and is_predicate(after.partition(" ")[0]))
    ):
        return "example"
    if (casual and after.startswith(("was ", "were ", "should have"))) or (
        marks.AFTER["past"].search(after) and (casual or marks.GAME_TALK.search(after))
    ):
        return "past"
    return "mention" if casual and marks.GAME_TALK.search(f"{before} {after}") else None


def is_predicate(word: str) -> bool:
    """Whether a word after dice makes them the subject of a remark, as in `dex+dodge is hard`."""
    return word in marks.PREDICATES
