"""A signature line, a line of JSON (the manifest), the arrays that it describes, and a CRC-32 of all that."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from logreg_app.core.settings import Settings
from logreg_app.text import LANGUAGES, Text

SIGNATURE = b"logreg-app/workspace "
VERSION = 1
CHECKSUM_BYTES = 4
BYTES_AT_A_TIME = 1 << 22
FLOAT, INTEGER, FLAG = "<f8", "<i8", "u1"
# A small file must not unfold without bound. Past this much, edited datasets are stored whole.
MOST_PATCHED_BYTES = 4_000_000_000

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
# A user's own word, or ours in each language.
Wording = str | Annotated[dict[str, str], Meta(min_length=1)]


def wording_of(name: str | Text) -> Wording:
    return {code: name.in_language(code) for code in LANGUAGES} if isinstance(name, Text) else str(name)


def name_from(wording: Wording) -> str | Text:
    return wording if isinstance(wording, str) else Text.written(wording)


class Note(Struct, forbid_unknown_fields=True):
    code: str
    text: Annotated[dict[str, str], Meta(min_length=1)]


class Edit(Struct, forbid_unknown_fields=True):
    """The dataset is the one before it, with some rows dropped and others inserted."""

    dropped: Count
    inserted: Count


class DatasetEntry(Struct, forbid_unknown_fields=True):
    rows: Count
    features: Annotated[list[Wording], Meta(min_length=1)]
    label: Wording
    classes: tuple[Wording, Wording]
    title: Wording
    notes: list[Note]
    edit: Edit | None

    @property
    def nbytes(self) -> int:
        return self.rows * (8 * len(self.features) + 9)


class SettingsEntry(Struct, forbid_unknown_fields=True):
    """Spelled out here, so that a change to Settings cannot change the format unseen."""

    method: str
    eta: float | None
    standardize: bool
    degree: int
    l2: float
    batch_size: int
    seed: int
    start: Literal["zeros", "random"] | tuple[float, ...]
    holdout: float

    @classmethod
    def of(cls, settings: Settings) -> "SettingsEntry":
        return cls(
            settings.method,
            None if settings.eta is None else float(settings.eta),
            bool(settings.standardize),
            int(settings.degree),
            float(settings.l2),
            int(settings.batch_size),
            int(settings.seed),
            tuple(map(float, settings.start)) if isinstance(settings.start, tuple) else settings.start,
            float(settings.holdout),
        )

    def settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in self.__struct_fields__})


class SegmentEntry(Struct, forbid_unknown_fields=True):
    dataset: Count
    settings: SettingsEntry
    first: Count
    rows: Positive


class Manifest(Struct, forbid_unknown_fields=True):
    datasets: list[DatasetEntry]
    runs: Annotated[list[Annotated[list[SegmentEntry], Meta(min_length=1)]], Meta(min_length=1)]  # then the kept ones
    cursor: Count
    threshold: float
