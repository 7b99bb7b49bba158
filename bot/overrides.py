"""A storyteller's own templates. One that is broken is named in the log, and holds up no mail."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from bot.wording import Row, Wording, one_line

log = logging.getLogger(__name__)
_Words = TypeVar("_Words")


class _Overridden(Wording):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._shipped, self._named = Wording(), set[str]()

    def phrases(self, area: str) -> dict[str, Any]:
        return self._or_shipped(f"phrases/{area}.toml", lambda wording: Wording.phrases(wording, area))

    def row(self, line: Sequence[Any]) -> Row:
        return self._or_shipped(line[0], lambda wording: Wording.row(wording, line))

    def render(self, template: str, /, **facts: Any) -> str:
        return self._or_shipped(template, lambda wording: Wording.render(wording, template, **facts))

    def _or_shipped(self, name: str, word: Callable[[Wording], _Words]) -> _Words:
        try:
            return word(self)
        except Exception as error:
            words = word(self._shipped)  # first, so that a fault of our own is raised and not blamed on the override
            if name not in self._named:
                self._named.add(name)
                cause = one_line(str(error))
                log.warning(
                    "The override of %s is broken (%s), and was not used. `rollbot check` says more.", name, cause
                )
            return words


def wording_for(overrides: Path | None) -> Wording:
    return _Overridden(overrides) if overrides else Wording()
