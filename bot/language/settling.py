"""Parses what a passage asked for, and asks about whatever else in it casts doubt on a request."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot import limits
from bot.language import secrecy, talk
from bot.language.parser import parse_requests
from bot.language.requests import Command, Context, Reading, Request, Talk
from bot.language.sentences import Sentence
from bot.language.spelling import spell
from bot.language.tokens import fold, split, tidy
from bot.language.verdicts import Verdict
from bot.report import Problem, line

_MENDING = re.compile(r"\b(?:actually|sorry|oops|wait|mean|meant|make (?:that|it)|correction|rather|should be)\b")
_MOST_CORRECTIONS = 5  # of one line, each of the one before


@dataclass(slots=True)
class Asked:
    """A request as it was found, before it is parsed."""

    verdict: Verdict
    sentence: Sentence
    signs: frozenset[str]
    text: str
    heading: list[str] = field(default_factory=list)  # clauses from the sentence that introduced it


class Stray(NamedTuple):
    sentence: Sentence
    key: str
    value: Any
    typed: str
    place: int  # how many requests and commands came before it


def settle(
    found: Sequence[Asked | Command | Problem], strays: Sequence[Stray], heard: list[Talk], folded: str, context: Context
) -> Reading:
    items: list[Request | Command] = []
    problems: list[Problem] = []
    requests = sum(isinstance(one, Asked) and one.verdict.action == "roll" for one in found)
    for place, one in enumerate(found):
        try:
            if isinstance(one, Asked):
                near = [stray for stray in strays[:limits.REQUESTS] if requests == 1 or stray.place in (place, place + 1)]
                for item in _items(one, near, place, requests == 1, context):
                    (heard if isinstance(item, Talk) else items).append(item)  # type: ignore[arg-type]
            elif isinstance(one, Command):
                items.append(one)
            else:
                problems.append(one)
        except Problem as fault:
            problems.append(fault)
    items = _without_restated(items)
    problems += _unclear_secrecy(items, found, folded, context)
    return Reading(tuple(items), tuple(problems[: limits.REQUESTS]), tuple(heard))


def _items(asked: Asked, strays: list[Stray], place: int, only: bool, context: Context) -> Iterator[Request | Command | Talk]:
    verdict, sentence = asked.verdict, asked.sentence
    text = tidy(", ".join([asked.text.rstrip(" .!?;,"), *asked.heading]))
    if verdict.action == "talk":
        yield Talk(sentence.text, line(f"language.talk_{verdict.why}"))
        return
    if verdict.why == "bracketed_condition" and text not in context.corrections:
        raise Problem(line("language.bracketed_condition"), text)
    try:
        requests = _parse(text, context)
    except Problem as fault:
        if not _is_remark(fault, asked, context):
            raise
        yield Talk(sentence.text, line("language.talk_mention"))
        return
    if verdict.action == "call":
        yield from (Command("call", sentence.text, {"who": verdict.who, "request": one}) for one in requests)
    elif text in context.corrections:
        yield from requests
    elif verdict.action == "doubt":
        raise Problem(line("language.unclear"), text, correction="; ".join(map(spell, requests)))
    else:
        yield from requests[:-1]
        yield _with_strays(requests[-1], text if len(requests) == 1 else "", strays, place, only, context)


def _parse(text: str, context: Context, depth: int = 0) -> list[Request]:
    corrections = context.corrections if depth < _MOST_CORRECTIONS else {}
    if corrections.get(text, text) != text:
        return _parse(corrections[text], context, depth + 1)
    requests = parse_requests(text, context)
    return [
        mended
        for request in requests
        for mended in (_parse(request.text, context, depth + 1) if corrections.get(request.text, text) != text else [request])
    ]


def _is_remark(fault: Problem, asked: Asked, context: Context) -> bool:
    """Whether words that cannot be read show that this was a sentence about dice, and no request with a slip in it."""
    if not asked.verdict.plain:
        return not (context.private and asked.signs - {"pool", "keyword"}) or fault.why.key == "language.left_over"
    if fault.why.key != "language.left_over" or not fault.span:
        return False
    word, *rest = split(fault.text[fault.span[0] :]) or [""]
    running = sum(other.isalpha() for other in rest) > 2
    if talk.is_predicate(word) or word == "or":
        return (bool(rest) and not asked.sentence.bracket) or running or word in ("yesterday", "earlier", "instead")
    complete = {"pool", "difficulty"} <= asked.signs or "kind" in asked.signs
    return running and not (complete or context.private or asked.sentence.bracket or (asked.verdict.verb and "joined" in asked.signs))


def _with_strays(request: Request, text: str, strays: list[Stray], place: int, only: bool, context: Context) -> Request:
    for stray in strays:
        has = getattr(request, stray.key)
        mended = stray.place > place and _MENDING.search(stray.sentence.folded)
        if has == stray.value or (has and not mended) or request.kind == "sum" or "no wp" in fold(request.text):
            continue
        changed = replace(request, **{stray.key: stray.value})
        if stray.key == "willpower" and not has and text and (only or stray.place == place):
            request = _parse(f"{text}, {stray.typed}", context)[0]
        elif stray.key != "willpower" or only or (stray.place > place and "roll" in stray.sentence.folded):
            raise Problem(line("language.stray", word=stray.typed), request.text, correction=spell(changed))
    return request


def _without_restated(items: list[Request | Command]) -> list[Request | Command]:
    """`I roll Dex + Dodge to get clear. [dex+dodge 4d diff 6]` says one roll twice, once without its dice."""
    pooled = [item for item in items[: limits.REQUESTS + 1] if isinstance(item, Request) and (item.dice or item.difficulty)]
    kept = list(items)
    for loose in items[: limits.REQUESTS + 1]:
        if not isinstance(loose, Request) or loose.dice or loose.then or loose.parts:
            continue
        for full in pooled:
            if full is not loose and full.dice and full in kept and _restates(full, loose):
                said = {key: getattr(loose, key) for key in ("difficulty", "willpower", "hidden", "label", "specialty")}
                kept[kept.index(full)] = replace(full, **{key: value for key, value in said.items() if not getattr(full, key)})
                kept.remove(loose)
                break
    return kept


def _restates(full: Request, loose: Request) -> bool:
    named = {trait.name for trait in loose.traits} <= {trait.name for trait in full.traits}
    agreed = loose.difficulty in (None, full.difficulty) or not full.difficulty
    return named and agreed and full.kind == loose.kind and full.character == loose.character and not loose.saved


def _unclear_secrecy(
    items: list[Request | Command], found: Sequence[object], folded: str, context: Context
) -> Iterator[Problem]:
    requests = [item for item in items if isinstance(item, Request)]
    if not requests or any(request.hidden for request in requests):
        return
    own = "\n".join(one.sentence.folded for one in found if isinstance(one, Asked))
    for words, to_the_bot in ((folded, context.private), (own, True)):
        if place := secrecy.hint(words, to_the_bot):
            word = tidy(words[place[0] : place[1]]).strip(".!?,:;()[]- ")
            for request in requests:
                if "public" not in fold(request.text) and "not secret" not in fold(request.text):
                    hidden = spell(replace(request, hidden="secret"))
                    yield Problem(line("language.unclear_secrecy", word=word), request.text, correction=hidden)
            return
