"""Acts on a verdict: the entries, the replies, and the mail's recorded fate, all in the caller's transaction."""

import json
import secrets
from collections.abc import Sequence
from typing import Any

from bot import limits
from bot.game.commands.guiding import welcome
from bot.game.mailroom.case import CHOSEN_GAME, QUESTION_SECONDS, Case
from bot.game.mailroom.likeness import asked_in
from bot.game.mailroom.post import DAY, Post, Sender
from bot.game.mailroom.triage import Verdict
from bot.game.turn import Page
from bot.ledger import mails, outbox
from bot.ledger.entry import canonical
from bot.mail.letter import Letter
from bot.report import Problem, Report, line
from bot.wording import one_line

_SHOWN = 10  # problems in one reply
_CAUSES = {"mailroom.nothing_to_do": "nothing to do", "mailroom.which_game": "which game"}


def described(letter: Letter) -> dict[str, Any]:
    """The columns of a fate that say which mail it was."""
    texts = {"sender": letter.author, "subject": letter.subject[:200], "message_id": letter.message_id}
    return {"via": letter.via, "identity": letter.identity, **{name: one_line(text) for name, text in texts.items()}}


def settle(case: Case, verdict: Verdict) -> None:
    letter = case.letter
    fate = {"action": verdict.action, "handled": case.now, "due": None, **described(letter)}
    if letter.automatic:
        _note_own_mail(case)
    elif case.seats:
        placed = len(case.seats) == 1  # until then it is no storyteller's to see or release
        fate |= {"game": case.game.id, "person": case.person.number} if placed else {}
        fate |= _act(case, verdict)
    state = "waiting" if verdict.wait_until else "held" if verdict.hold else "done"
    mails.settle(case.db, case.mail.id, state, verdict.reason, **fate)


def _act(case: Case, verdict: Verdict) -> dict[str, Any]:
    """Gives the further columns of the fate."""
    post = Post(case.db, case.game, case.now, case.mail.id, Sender(case.person.number, case.letter))
    if verdict.wait_until:
        post.notify(
            f"too many {case.person.number}",
            Report(line("mailroom.notice_waiting", name=case.person.name), (verdict.reason,)),
        )
        return {"due": verdict.wait_until, "handled": None}
    if verdict.action == "ignore":
        return {"claims": True} if verdict.reason.key == "mailroom.before_start" else {}
    claims = (case.proved if verdict.read else case.vouched) or verdict.hold == "storyteller"
    fate: dict[str, Any] = {"asked": json.dumps(case.asked)} if verdict.read else {}
    if claims and not any(copy.claims for copy in case.copies):
        fate["claims"] = True
        _close(case, [copy.id for copy in case.copies if copy.state != "done"], "mailroom.replaced")
    if verdict.settles is not None:
        _settle_question(case, verdict.settles)
    elif verdict.hold == "storyteller":
        post.notify("restored", Report(line("mailroom.notice_restored"), (line("mailroom.notice_held"),)))
    elif verdict.action in ("ask", "confirm"):
        fate |= _question(case, verdict, post)
    else:
        _carry_out(case, post)
        fate["prose"] = case.prose
    return fate


def _carry_out(case: Case, post: Post) -> None:
    game, person = case.game, case.person
    turn = case.planned[0].carry_out(case.now, case.mail.id)
    mended = [fate for fate in case.questioned if _is_mended(case, fate)]
    _close(case, [fate.id for fate in mended], "mailroom.mended")
    turn.pages += [page for fate in mended if (page := _left_out(case, fate))]
    post.send_all(turn)
    greeting = welcome(game, person)
    if not person.storyteller and outbox.last_written(case.db, game.id, greeting.cause or "") is None:
        post.send(greeting)


def _is_mended(case: Case, fate: mails.Fate) -> bool:
    """Whether this mail is its sender's own correction of one that the bot asked about."""
    if fate.state == "done" or case.mail.released or fate.identity == case.letter.identity:
        return False
    if fate.game not in (None, case.game.id):
        return False
    asked = asked_in(fate)
    if fate.action == "confirm" or fate.game is None:
        return not asked.keys().isdisjoint(case.asked)
    in_reply = case.question and case.question.id == fate.id and case.planned[0].throws
    return bool(in_reply) or any(one.is_among(asked.values()) for one in case.asked.values())


def _left_out(case: Case, fate: mails.Fate) -> Page | None:
    """Tells the sender of what a mended mail asked for, and its correction does not."""
    asked = asked_in(fate)
    left = [words for words, one in asked.items() if not one.is_among(case.asked.values())]
    if len(asked) < 2 or not left:
        return None
    facts = {"reason": line("mailroom.left_out", subject=fate.subject), "others": left}
    return Page(case.person.number, "left-out", line("mailroom.problem_title", subject=fate.subject), facts)


def _close(case: Case, numbers: Sequence[int], reason: str) -> None:
    for number in numbers:
        mails.settle(case.db, number, "done", line(reason, mail=case.mail.id), due=None)


def _settle_question(case: Case, said: bool | str) -> None:
    assert case.question
    if not said:
        _close(case, [case.question.id], "mailroom.declined")
        return
    agreed = json.loads(case.question.corrections) | ({CHOSEN_GAME: said} if isinstance(said, str) else {})
    mails.requeue(case.db, case.question.id, "sender", corrections=canonical(agreed))


def _question(case: Case, verdict: Verdict, post: Post) -> dict[str, Any]:
    token = secrets.token_hex(12) if verdict.hold else None
    if (left := limits.QUESTIONS_A_DAY - mails.questions_put(case.db, case.addresses, case.now - DAY)) > 0:
        post.send(question_page(case, verdict, last=left == 1), token=token)
    else:
        headline = line("mailroom.notice_questions", name=case.person.name, most=limits.QUESTIONS_A_DAY)
        post.notify(f"questions {case.person.number}", Report(headline, (line("mailroom.notice_held"),)))
    if not token:
        return {}
    agreed = dict(case.mail.corrections)
    for problem in verdict.problems:
        # A line that was itself a correction is found again under the words that were first typed.
        for typed in [typed for typed, offered in agreed.items() if offered == problem.text] + [problem.text]:
            agreed[typed] = problem.correction or ""
    return {"token": token, "due": case.now + QUESTION_SECONDS, "corrections": canonical(agreed), "released": None}


def question_page(case: Case, verdict: Verdict, last: bool = False) -> Page:
    faulty = {problem.text for problem in verdict.problems}
    facts = {
        "reason": verdict.reason,
        "problems": [_shown(problem) for problem in verdict.problems[:_SHOWN]],
        "others": [item.text[:500] for item in case.reading.items if item.text not in faulty] if verdict.read else [],
        "yes": bool(verdict.hold and verdict.problems),
        "subject": case.letter.subject[:200],
        "last": line("mailroom.last_question", most=limits.QUESTIONS_A_DAY) if last else None,
        "days": QUESTION_SECONDS // DAY,
    }
    template = "confirmation" if verdict.action == "confirm" else "problem"
    about = case.question.subject if case.question else case.letter.subject
    title = line(f"mailroom.{template}_title", subject=about, closed=verdict.reason.key == "mailroom.question_closed")
    return Page(case.person.number, template, title, facts, _CAUSES.get(verdict.reason.key))


def _shown(problem: Problem) -> dict[str, Any]:
    text, (start, end) = problem.text, problem.span or (len(problem.text[:300]),) * 2
    parts = {"before": text[:start][-300:], "word": text[start:end][:300], "after": text[end:][:300]}
    return {**parts, "why": problem.why, "correction": problem.correction if problem.correction != text else None}


def _note_own_mail(case: Case) -> None:
    """The list's echo of a post, or a bounce."""
    sent = outbox.named(case.db, case.letter.own_id)
    if sent is None or sent.game not in case.games:
        return
    if case.letter.automatic == "own" and not sent.echo_id:
        outbox.change(case.db, sent.id, echo_id=case.letter.message_id)
    elif case.letter.automatic == "bounce":
        outbox.change(case.db, sent.id, state="refused", error="bounced")
        tell_of_refusal(Post(case.db, case.games[sent.game], case.now), sent, None)


def tell_of_refusal(post: Post, sent: outbox.Outgoing, error: str | None) -> None:
    """A notice to the storyteller never causes another."""
    if sent.kind != "notice":
        headline = line("mailroom.notice_refused", recipient=sent.recipient)
        detail = line("mailroom.notice_refusal", subject=sent.subject, error=error)
        post.notify(f"refused {sent.recipient}", Report(headline, (detail,)))
