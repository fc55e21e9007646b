"""Saying where in a lesson file a mistake is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import reduce
from typing import Any

import msgspec
from msgspec import inspect

from logreg_app.core.errors import InputError
from logreg_app.text import Text, msg

_Steps = list[tuple[str, str]]  # into a document: each is a key or an index


@dataclass(frozen=True)
class Place:
    file: str
    page: int | None = None  # from 0
    key: str = ""

    def at(self, key: str) -> "Place":
        return replace(self, key=f"{self.key}.{key}".strip("."))

    def item(self, index: int) -> "Place":
        return replace(self, key=f"{self.key} #{index + 1}")

    def error(self, problem: Text) -> InputError:
        page = [] if self.page is None else [msg("page {number}", number=self.page + 1)]
        parts: list[Text | str] = [*page, *filter(None, [self.key])]
        where = reduce(_within, parts, msg("“{name}”", name=self.file))
        return InputError(msg("{where}: {problem}", where=where, problem=problem))

    def not_one_of(self, word: object, known: Iterable[str]) -> InputError:
        return self.error(msg("“{word}” is not one of: {known}.", word=str(word)[:60], known=", ".join(known)))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """For the refusals of code that knows nothing of the file."""
        try:
            yield
        except InputError as error:
            raise self.error(error.message) from None

    def convert(self, value: object, kind: Any) -> Any:
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at ")
            steps = re.findall(r"\.(\w+)|\[(\d+)\]", path.rpartition("$")[2])
            place, known = self._followed(steps), _words_allowed(kind, steps)
            if known and (match := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem, re.DOTALL)):
                raise place.not_one_of(match[1], known) from None
            raise place.error(_reworded(problem, known)) from None

    def _followed(self, steps: _Steps) -> "Place":
        place = self
        for key, index in steps:
            if key:
                place = place.at(key)
            elif place.key == "page":
                place = Place(place.file, int(index))
            else:
                place = place.item(int(index))
        return place


def _within(whole: Text, part: Text | str) -> Text:
    return msg("{whole}, {part}", whole=whole, part=part)


def _words_allowed(kind: Any, steps: _Steps) -> list[str]:
    """The keys of the table at that place, or its values if they can be listed."""
    here = _choices(inspect.type_info(kind))
    for key, _ in steps:
        inner = [field.type for field in _fields(here) if field.name == key]
        inner += [choice.item_type for choice in here if isinstance(choice, inspect.ListType) and not key]
        here = [choice for info in inner for choice in _choices(info)]
    literals = [choice for choice in here if isinstance(choice, inspect.LiteralType)]
    if len(literals) == len(here):
        return [str(value) for literal in literals for value in literal.values]
    return [field.name for field in _fields(here)]


def _choices(info: inspect.Type) -> list[inspect.Type]:
    members = info.types if isinstance(info, inspect.UnionType) else (info,)
    return [member for member in members if not isinstance(member, inspect.NoneType)]


def _fields(choices: list[inspect.Type]) -> list[inspect.Field]:
    return [field for choice in choices if isinstance(choice, inspect.StructType) for field in choice.fields]


def _reworded(problem: str, keys: list[str]) -> Text:
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        if near := get_close_matches(match[1][:60], keys, 1):
            return msg("there is no key “{key}” here. Did you mean “{near}”?", key=match[1][:60], near=near[0])
        return msg("there is no key “{key}” here.", key=match[1][:60])
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return msg("the key “{key}” is missing.", key=match[1])
    return msg("this value is not allowed ({detail}).", detail=problem.replace("`", "").replace(" | null", "")[:160])
