"""Saying where in a lesson file a mistake is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from logreg_app.core.errors import InputError
from logreg_app.text import Text, msg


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
        where = (msg("“{name}”", name=self.file), *page, *filter(None, [self.key]))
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
            raise self._followed(path.rpartition("$")[2].rstrip("`")).error(_reworded(problem)) from None

    def _followed(self, path: str) -> "Place":
        place = self
        for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
            if key:
                place = place.at(key)
            elif place.key == "page":
                place = Place(place.file, int(index))
            else:
                place = place.item(int(index))
        return place


def _reworded(problem: str) -> Text:
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return msg("there is no key “{key}” here.", key=match[1][:60])
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return msg("the key “{key}” is missing.", key=match[1])
    return msg("this value is not allowed ({detail}).", detail=problem.replace("`", "").replace(" | null", "")[:160])
