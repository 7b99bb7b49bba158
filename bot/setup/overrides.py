"""Finds what would go wrong, or go unused, in a folder of template overrides."""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment, TemplateSyntaxError, meta

from bot.config.fields import nearest
from bot.wording import Wording

Fault = tuple[Literal["note", "fail"], str]


def override_faults(folder: Path) -> Iterator[Fault]:
    if not folder.is_dir():
        yield "fail", f"There is no folder {folder}; make it, or remove `templates` from the config."
        return
    shipped = Wording()
    known, sources = shipped.jinja.list_templates(), {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not (name.endswith("~") or "/." in f"/{name}"):
            try:
                sources[name] = path.read_text("utf-8")
            except (OSError, UnicodeError):
                yield "fail", f"{name} cannot be read as UTF-8 text; save it again, or remove it."
    included = _included(shipped.jinja, sources.values())
    for name in sorted(included - {*known, *sources}):
        yield "fail", f"A template needs {name}, which does not exist; {_instead(name, known)}."
    for name, source in sources.items():
        if name not in known and name not in included:
            yield "fail", f"{name} overrides nothing; {_instead(name, known)}."
        elif name.startswith("phrases/"):
            yield from _phrase_faults(shipped, name, source)
        else:
            original = _shipped_source(shipped.jinja, name) if name in known else source
            yield from _jinja_faults(shipped.jinja, name, source, original)


def _shipped_source(jinja: Environment, name: str) -> str:
    return jinja.loader.get_source(jinja, name)[0] if jinja.loader else ""


def _included(jinja: Environment, sources: Iterable[str]) -> set[str]:
    names: set[str] = set()
    for source in sources:
        with suppress(TemplateSyntaxError):  # told of under the file's own name
            names.update(filter(None, meta.find_referenced_templates(jinja.parse(source))))
    return names


def _instead(name: str, known: Iterable[str]) -> str:
    return f"write {meant} if you meant that" if (meant := nearest(name, known)) else "remove it"


def _text(phrase: Any) -> Any:
    return phrase.get("text") if isinstance(phrase, dict) and isinstance(phrase.get("label"), str) else phrase


def _shape(value: Any) -> object:
    return {key: type(part) for key, part in value.items()} if isinstance(value, dict) else type(value)


def _phrase_faults(shipped: Wording, file: str, source: str) -> Iterator[Fault]:
    try:
        phrases = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        yield "fail", f"{file} is not valid TOML ({error}); correct it."
        return
    originals = shipped.phrases(Path(file).stem)
    for name, phrase in phrases.items():
        where = f"{name} in {file}"
        if name not in originals:
            yield "fail", f"{where} overrides nothing; {_instead(name, originals)}."
        elif not isinstance(_text(originals[name]), str):  # data for a template, such as a topic of `help`
            if _shape(phrase) != _shape(originals[name]):
                yield "fail", f"{where} must be a table like the original, with: {', '.join(originals[name])}."
        elif not isinstance(_text(phrase), str):
            yield "fail", f"{where} must be text in quotes, or a table of `label` and `text`."
        else:
            yield from _jinja_faults(shipped.jinja, where, _text(phrase), _text(originals[name]))


def _jinja_faults(jinja: Environment, where: str, source: str, original: str) -> Iterator[Fault]:
    try:
        used, given = (meta.find_undeclared_variables(jinja.parse(each)) for each in (source, original))
    except TemplateSyntaxError as error:
        yield "fail", f"{where} is not valid Jinja at line {error.lineno} ({error.message}); correct it."
        return
    for name in sorted(used - given):
        known = ", ".join(sorted(given)) or "none"
        yield "note", f"{where} uses `{name}`, which may be blank; the original uses these names: {known}."
