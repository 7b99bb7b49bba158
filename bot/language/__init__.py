"""Text to typed requests and commands, or a problem that points at the word."""

from bot.language.parser import parse_request
from bot.language.requests import Context, Reading
from bot.language.secrecy import hints_secrecy
from bot.language.spelling import spell

__all__ = ["hints_secrecy", "parse_request", "read_text", "spell"]


def read_text(text: str, context: Context) -> Reading:
    """The commands and requests in a passage of someone's new text, what is wrong with them, and what is only talk."""
    from bot.language.finding import reader  # `rollbot roll` has no use for it, and starts sooner without

    return reader.read_text(text, context)
