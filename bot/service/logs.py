"""The log, in which nobody's text can start a line or steer a terminal."""

import logging

from bot.wording import one_line


class _Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return one_line(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        """The lines of a traceback are indented, since an exception's message may quote a mail."""
        return "\n    ".join(map(one_line, super().format(record).split("\n")))


def start_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(handlers=[handler])
    # The libraries' own logs can hold a password or a mail, so only ours is turned up.
    logging.getLogger("bot").setLevel(level)
