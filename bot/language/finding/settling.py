"""Parses what a passage asked for, and asks about whatever else in it casts doubt on a request."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.language import secrecy
from bot.language.finding import talk
from bot.language.finding.passage import Mention, Passage, Stray
from bot.language.parser import parse_requests
from bot.language.requests import Command, Context, Reading, Request, Talk
from bot.language.spelling import spell
from bot.language.tokens import fold, split, tidy
from bot.report import Problem, line

_MOST_CORRECTIONS = 5  # of one line, each of the one before
_RESTATED = ("difficulty", "willpower", "hidden", "label", "specialty")
Item = Request | Command


def settle(passage: Passage, folded: str) -> Reading:
    """`folded` is all of the text but its commands."""
    context = passage.context
    asked = [one for one in passage.found if isinstance(one, Mention) and one.verdict.action == "roll"]
    read: list[Item | Talk | Problem] = []
    for place, one in enumerate(passage.found):
        near = [
            stray for stray in passage.strays[: limits.REQUESTS] if len(asked) == 1 or stray.place - place in (0, 1)
        ]
        try:
            read += _read(one, near, place, len(asked) == 1, context) if isinstance(one, Mention) else [one]
        except Problem as fault:
            read.append(fault)
    items = _without_restated([one for one in read if isinstance(one, Request | Command)])
    problems = [one for one in read if isinstance(one, Problem)]
    problems += _unclear_secrecy(items, folded, "\n".join(one.sentence.folded for one in asked), context)
    return Reading(
        tuple(items), tuple(problems[: limits.REQUESTS]), tuple(one for one in read if isinstance(one, Talk))
    )


def _read(mention: Mention, strays: list[Stray], place: int, only: bool, context: Context) -> list[Item | Talk]:
    verdict, sentence = mention.verdict, mention.sentence
    text = tidy(", ".join([mention.text, *mention.heading]))
    if verdict.action == "talk":
        return [Talk(sentence.text, line(f"language.talk_{verdict.why}"))]
    if verdict.why == "bracketed_condition":
        raise Problem(line("language.bracketed_condition"), text)
    try:
        requests = _parse(text, context)
    except Problem as fault:
        if _is_remark(fault, mention, context):
            return [Talk(sentence.text, line("language.talk_mention"))]
        raise
    if verdict.action == "call":
        return [Command("call", sentence.text, {"who": verdict.who, "request": request}) for request in requests]
    if text in context.corrections:
        return [*requests]
    if verdict.action == "doubt":
        raise Problem(line(f"language.{verdict.why}"), text, correction="; ".join(map(spell, requests)))
    for stray in strays:
        requests[-1] = _with_stray(requests[-1], stray, stray.place > place, only and len(requests) == 1, context)
    return [*requests]


def _parse(text: str, context: Context, depth: int = 0) -> list[Request]:
    """The requests in a text, or in the line that was agreed in its place. That line may have been corrected too."""
    corrections = context.corrections if depth < _MOST_CORRECTIONS else {}
    if corrections.get(text, text) != text:
        return _parse(corrections[text], context, depth + 1)
    requests: list[Request] = []
    for request in parse_requests(text, context):
        requests += (
            _parse(request.text, context, depth + 1) if corrections.get(request.text, text) != text else [request]
        )
    return requests


def _is_remark(fault: Problem, mention: Mention, context: Context) -> bool:
    """Whether words that cannot be read show a sentence about dice, rather than a request with a slip in it."""
    left_over = fault.why.key == "language.left_over" and fault.span
    if not mention.verdict.plain:
        addressed = (
            mention.signs <= {"pool", "keyword"} and fault.why.key == "language.loose_number"
        )  # `4d, 6 Mill Lane`
        return bool(left_over) or addressed or not context.private
    if not left_over:
        return False
    word, *rest = split(fault.text[left_over[0] :]) or [""]
    running = sum(other.isalpha() for other in rest) > 2
    if talk.is_predicate(word):
        return (bool(rest) and not mention.sentence.bracket) or running or word in ("yesterday", "earlier", "instead")
    whole = {"pool", "difficulty"} <= mention.signs or "kind" in mention.signs
    return running and not (whole or context.private or mention.sentence.bracket)


def _with_stray(request: Request, stray: Stray, later: bool, only: bool, context: Context) -> Request:
    """A point of Willpower spent in the story goes to the roll. A number in the story is asked about."""
    has = getattr(request, stray.key)
    if has == stray.value or (has and not (later and stray.mends)) or request.kind == "sum":
        return request
    if stray.key != "willpower":
        mended = spell(replace(request, **{stray.key: stray.value}))
        if request.text not in context.corrections and (stray.key != "dice" or later):
            raise Problem(line("language.stray", word=stray.typed), request.text, correction=mended)
        return request
    return _parse(f"{request.text}, {stray.typed}", context)[0] if only or not later else request


def _without_restated(items: list[Item]) -> list[Item]:
    """`I roll Dex + Dodge to get clear. [dex+dodge 4d diff 6]` says one roll twice, once without its dice."""
    requests = {at: item for at, item in enumerate(items[: limits.REQUESTS + 1]) if isinstance(item, Request)}
    restated = set()
    for at, loose in requests.items():
        full = next((place for place, other in requests.items() if _restates(other, loose)), None)
        if full is not None:
            said = {key: getattr(loose, key) for key in _RESTATED if not getattr(requests[full], key)}
            items[full] = replace(requests[full], **said)
            restated.add(at)
    return [item for at, item in enumerate(items) if at not in restated]


def _restates(full: Request, loose: Request) -> bool:
    if not full.dice or loose.dice or loose.then or loose.parts or loose.saved or loose.terms:
        return False
    named = {trait.name for trait in loose.traits} <= {trait.name for trait in full.traits}
    kind = loose.kind == full.kind or loose.kind.title() in (trait.name for trait in full.traits)
    agreed = loose.difficulty in (None, full.difficulty) or not full.difficulty
    return named and kind and agreed and full.character == loose.character


def _unclear_secrecy(items: list[Item], folded: str, own: str, context: Context) -> Iterator[Problem]:
    """`own` is the sentences that ask for rolls, which speak to the bot wherever they are sent."""
    requests = [item for item in items if isinstance(item, Request)]
    if not requests or any(request.hidden for request in requests):
        return
    if hint := secrecy.hint(folded, context.private) or secrecy.hint(own, to_the_bot=True):
        for request in requests:
            if "public" not in fold(request.text) and "not secret" not in fold(request.text):
                hidden = spell(replace(request, hidden="secret"))
                yield Problem(line("language.unclear_secrecy", word=hint), request.text, correction=hidden)
