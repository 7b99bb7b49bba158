"""Text to typed requests and commands, or a problem that points at the word."""

from bot.language.parser import parse_request
from bot.language.reader import read_text
from bot.language.secrecy import hints_secrecy
from bot.language.spelling import spell

__all__ = ["hints_secrecy", "parse_request", "read_text", "spell"]
