"""One try at turning a table into samples. It keeps whatever it got, so that a failed try can be shown and mended."""

from collections.abc import Callable
from dataclasses import dataclass

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.files.tables import Choices, Table, suggest, to_dataset
from logreg_app.files.tables.selection import why_skipped
from logreg_app.text import Text

Reader = Callable[[Choices], Table]


@dataclass(frozen=True, eq=False)
class Attempt:
    read: Reader
    choices: Choices  # the user's
    settled: Choices  # with what the rules could add
    table: Table | None = None
    dataset: Dataset | None = None
    error: InputError | None = None
    skipped: tuple[Text | None, ...] = ()  # for each column, why the rules would not make it a feature

    def again(self, choices: Choices) -> "Attempt":
        """Reads afresh only if the choices are about the reading."""
        return attempt(self.read, choices, self.table if _reading(choices) == _reading(self.choices) else None)


def attempt(read: Reader, choices: Choices, table: Table | None = None) -> Attempt:
    try:
        table = table or read(choices)
    except InputError as error:
        return Attempt(read, choices, choices, error=_bare(error))
    settled, skipped = suggest(table, choices), tuple(map(why_skipped, table.columns))
    try:
        return Attempt(read, choices, settled, table, to_dataset(table, choices), skipped=skipped)
    except InputError as error:
        return Attempt(read, choices, settled, table, error=_bare(error), skipped=skipped)


def _reading(choices: Choices) -> tuple[object, ...]:
    return choices.sheet, choices.encoding, choices.header, choices.decimal


def _bare(error: InputError) -> InputError:
    """Without its traceback, whose frames hold the whole file."""
    error.__context__ = None
    return error.with_traceback(None)
