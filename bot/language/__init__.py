"""Text to typed requests and commands, or a problem that points at the word."""

from bot.language.parser import parse_request
from bot.language.spelling import spell

__all__ = ["parse_request", "spell"]
