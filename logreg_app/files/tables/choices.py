"""What the user may decide about a table, and the error that asks them to."""

from collections.abc import Sequence
from dataclasses import dataclass

from logreg_app.core.errors import InputError
from logreg_app.core.labels import label_key
from logreg_app.text import Text


@dataclass(frozen=True)
class Choices:
    """None leaves a matter to the rules. A column is given by its name or its 1-based position."""

    label: str | int | None = None
    positive: str | None = None
    features: tuple[str | int, ...] | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    decimal: str | None = None  # "." or ","


BY_THE_RULES = Choices()


class Unclear(InputError):
    """The user must choose. `options` are the flags of the command that settle it."""

    def __init__(self, message: Text, options: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.options = options


def find_name(names: Sequence[str], wanted: str | int) -> int | None:
    """The place of a name, or else of a 1-based position, or else of the only name that differs just in case."""
    if wanted in names:
        return names.index(wanted)
    text = str(wanted).strip()
    if text.isdecimal() and len(text) < 10:
        return int(text) - 1 if 1 <= int(text) <= len(names) else None
    alike = [place for place, name in enumerate(names) if label_key(name) == label_key(text)]
    return alike[0] if len(alike) == 1 else None
