"""Puts a question to the audit, in the terminal or by mail."""

import re

from tests.group import only
from tests.records import rollbot
from tests.servers import STORYTELLER


def in_terminal(group, question):
    return rollbot(group.folder, *question.split()).output


def by_mail(group, question, sender=STORYTELLER):
    return only(group.mail(question, sender), sender)


def listed(answer):
    return [int(number) for number in re.findall(r"(?m)^ *#(\d+)  ", answer)]
