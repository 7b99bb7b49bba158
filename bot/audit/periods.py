"""Days and spans of days in the past, as people type them."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta

from bot.report import Problem, line

_UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 31, "year": 366}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_MONTHS = ("%Y %m", "%B %Y", "%b %Y")
_NOISE = re.compile(r"\b(?:on|in|the|of)\b|(?<=\d)(?:st|nd|rd|th)\b|[,./-]")
_RECENT = re.compile(rf"(?:last|past|this) (?:(\d{{1,3}}) )?({'|'.join(_UNITS)})s?")
_FIRST_YEAR = 1970


def period(text: str, today: date) -> tuple[date, date] | None:
    """Its first and last day. Without a year, it is the latest that has begun."""
    words = " ".join(_NOISE.sub(" ", text.lower()).split())
    if recent := _RECENT.fullmatch(words):
        return today - timedelta(int(recent[1] or 1) * _UNITS[recent[2]]), today
    back = {"today": 0, "yesterday": 1} | {name: (today.weekday() - n) % 7 for n, name in enumerate(_WEEKDAYS)}
    if (days := back.get(words.removeprefix("last "))) is not None:
        day = today - timedelta(days or 7 * words.startswith("last "))
        return day, day
    if dated := _dated(words, today):
        return dated
    undated = (_dated(f"{words} {year}", today) for year in range(today.year, today.year - 9, -1))
    return next((span for span in undated if span and span[0] <= today), None)


def _dated(words: str, today: date) -> tuple[date, date] | None:
    for form in (*_DAYS, *_MONTHS):
        with suppress(ValueError):
            first = datetime.strptime(words, form).date()
            if _FIRST_YEAR < first.year < today.year + 100:
                return first, first if form in _DAYS else first.replace(day=monthrange(first.year, first.month)[1])
    return None


def read_period(text: str, today: date) -> tuple[date, date]:
    if found := period(text, today):
        return found
    raise Problem(line("audit.bad_date", typed=text))
