from datetime import date

import pytest

from bot.language.dates import read_date
from bot.report import Problem
from bot.wording import Wording

TODAY = date(2027, 1, 6)  # a Wednesday


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("1 March", "2027-03-01"),
        ("the 1st of march", "2027-03-01"),
        ("March 1st, 2028", "2028-03-01"),
        ("Mon 1 Mar.", "2027-03-01"),
        ("1-Mar-27", "2027-03-01"),
        ("Sept 2", "2027-09-02"),
        ("2027-03-01", "2027-03-01"),
        ("13/03", "2027-03-13"),
        ("3/13/2027", "2027-03-13"),
        ("03.03.2027", "2027-03-03"),
        ("6 January", "2027-01-06"),
        ("5 January", "2028-01-05"),
        ("29 February", "2028-02-29"),
        ("now", "2027-01-06"),
        ("Today", "2027-01-06"),
        ("tomorrow", "2027-01-07"),
        ("the day after tomorrow", "2027-01-08"),
        ("in 2 weeks", "2027-01-20"),
        ("in a fortnight", "2027-01-20"),
        ("in three days' time", "2027-01-09"),
        ("in 12 months", "2028-01-06"),
        ("Friday", "2027-01-08"),
        ("on Monday", "2027-01-11"),
        ("next Wednesday", "2027-01-13"),
    ],
)
def test_a_date_is_the_next_day_that_it_names(text, day):
    assert read_date(text, TODAY) == date.fromisoformat(day)


def test_a_month_after_the_31st_is_the_last_day_of_a_shorter_month():
    assert read_date("in a month", date(2027, 1, 31)) == date(2027, 2, 28)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("01/03", ["1 March 2027", "3 January 2028"]),
        ("02/03/2027", ["3 February 2027", "2 March 2027"]),
        ("next Friday", ["8 January 2027", "15 January 2027"]),
        ("Wednesday", ["6 January 2027", "13 January 2027"]),
        ("next week", ["11 January 2027", "13 January 2027"]),
    ],
)
def test_an_ambiguous_date_names_both_readings_in_words_that_can_be_sent_back(text, readings):
    with pytest.raises(Problem) as refusal:
        read_date(text, TODAY)
    assert f'Write "{readings[0]}" or "{readings[1]}"' in Wording().say(refusal.value.why)
    assert read_date(readings[0], TODAY) < read_date(readings[1], TODAY)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 January 2027", "has passed"),
        ("2026-12-31", "has passed"),
        ("31 April", "calendar has no"),
        ("13/13", "calendar has no"),
        ("0000-01-01", "calendar has no"),
        ("Tuesday 1 March", "1 March 2027 is a Monday"),
        ("March", "can't read"),
        ("soon", "can't read"),
        ("", "can't read"),
    ],
)
def test_a_refused_date_names_the_cause(text, cause):
    with pytest.raises(Problem) as refusal:
        read_date(text, TODAY)
    assert cause in Wording().say(refusal.value.why)
