"""The commands in a mail: a table of their forms, and what finds and reads them."""

from bot.language.commands.answers import answer
from bot.language.commands.finder import find_commands
from bot.language.commands.forms import KINDS

__all__ = ["KINDS", "answer", "find_commands"]
