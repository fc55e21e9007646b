"""Version 1 of the format, as docs/lessons.md describes it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from logreg_app.core.questions import Quantity

FORMAT = "logreg-app/lesson"
VERSION = 1
MAX_LESSON_BYTES = 1_000_000
MAX_PAGES = 100
MAX_SAMPLES = 5_000
MAX_SETUP_ITERATIONS = 500

_Words = Annotated[str, Meta(min_length=1, max_length=5_000)]
# In one language, or in each of several.
Wording = _Words | Annotated[dict[Literal["en", "zh"], _Words], Meta(min_length=1)]
Tab = Literal["update", "samples", "chain_rule", "why_log", "surface", "evaluate", "compare"]


class SamplesEntry(Struct, forbid_unknown_fields=True):
    features: Annotated[list[Wording], Meta(min_length=1)]
    rows: Annotated[list[list[float]], Meta(max_length=MAX_SAMPLES)]
    classes: tuple[Wording, Wording] = ("0", "1")
    title: Wording | None = None


class SetupEntry(Struct, forbid_unknown_fields=True):
    """None leaves a matter as the lesson's own set-up has it."""

    data: str | None = None
    theta: list[float] | Literal["zeros", "random"] | None = None
    eta: float | Literal["auto"] | None = None
    method: str | None = None
    standardize: bool | None = None
    degree: int | None = None
    l2: float | None = None
    batch_size: int | None = None
    holdout: float | None = None
    seed: int | None = None
    iterations: Annotated[int, Meta(ge=0, le=MAX_SETUP_ITERATIONS)] | None = None
    select: Annotated[int, Meta(ge=0)] | None = None
    slow: bool | None = None
    speed: Literal[1, 2, 5, 10, 30, 100, 1000] | Literal["full"] | None = None  # msgspec sorts each Literal
    lines_revealed: Literal[1, 2, 3, 4, 5] | None = None


class RangeEntry(Struct, forbid_unknown_fields=True):
    at_least: float | None = None
    at_most: float | None = None


class OptionEntry(Struct, forbid_unknown_fields=True):
    text: Wording
    right: bool = False
    reply: Wording | None = None


class PageEntry(Struct, forbid_unknown_fields=True):
    title: Wording
    text: Wording
    setup: SetupEntry | None = None
    show: list[str] | None = None
    tab: Tab | None = None
    tab_page: str | None = None
    task: Wording | None = None
    hint: Wording | None = None
    done: Wording | None = None
    goal: dict[str, Any] = {}  # each is checked against its reading
    ask: Quantity | None = None
    option: Annotated[list[OptionEntry], Meta(max_length=8)] = []


class LessonEntry(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    title: Wording
    page: Annotated[list[PageEntry], Meta(min_length=1, max_length=MAX_PAGES)]
    setup: SetupEntry | None = None
    samples: dict[str, Any] = {}  # each is a SamplesEntry, converted apart so that an error can name it
