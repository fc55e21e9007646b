"""From a file to a Lesson. Whatever could fail on a later page fails here, with its place."""

import hashlib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

import mathra
import msgspec
import numpy as np

from logreg_app.core.dataset import Dataset
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.files.examples import EXAMPLES, OPENING
from logreg_app.files.lesson_file import layout
from logreg_app.files.lesson_file.layout import LessonEntry, PageEntry, RangeEntry, SamplesEntry, SetupEntry, Wording
from logreg_app.files.lesson_file.places import Place
from logreg_app.files.text_files import read_text
from logreg_app.state.goals import READINGS, TAB_PAGES, Between, Wanted, reading
from logreg_app.state.lessons import Lesson, Option, Page, Setup
from logreg_app.state.parts import PARTS
from logreg_app.state.prose import UnclosedMark, parse_prose
from logreg_app.text import Text, msg

_USUAL_PARTS = ("canvas", "likelihood", "steps")
_SETTINGS = ("method", "standardize", "degree", "l2", "batch_size", "holdout", "seed")
_MOST_EMS = 100, 20  # a formula's width and height


def read_lesson(path: Path, key: str | None = None) -> Lesson:
    """Without a key, progress is remembered for this very content."""
    text, place = read_text(path, layout.MAX_LESSON_BYTES), Place(path.name)
    entry: LessonEntry = place.convert(_document(text, place), LessonEntry)
    datasets = {name: _samples(name, value, place.at(f"samples.{name}")) for name, value in entry.samples.items()}
    shared = _given(entry.setup)
    _setup(shared, datasets, place.at("setup"))
    pages = tuple(_page(page, shared, datasets, Place(path.name, index)) for index, page in enumerate(entry.page))
    return Lesson(key or hashlib.sha256(text.encode()).hexdigest()[:16], _words(entry.title), pages)


def _document(text: str, place: Place) -> dict[str, Any]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        detail, _, where = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else text.count("\n") + 1
        raise place.error(msg("line {line} is not valid TOML ({detail}).", line=line, detail=detail[:160])) from None
    if document.get("format") != layout.FORMAT:
        raise place.error(msg('this is not a lesson. A lesson begins with format = "{name}".', name=layout.FORMAT))
    version = document.get("version")
    if isinstance(version, int) and version > layout.VERSION:
        raise place.error(msg("this lesson is of version {version}, and needs a newer program.", version=version))
    if version != layout.VERSION:
        raise place.at("version").not_one_of("" if version is None else version, [str(layout.VERSION)])
    return document


def _words(wording: Wording) -> Text:
    versions = {"en": wording} if isinstance(wording, str) else wording
    return Text.written({str(code): words for code, words in versions.items()})


def _prose(wording: Wording, place: Place) -> Text:
    versions = {"": wording} if isinstance(wording, str) else wording
    for code, text in versions.items():
        here = place.at(code)
        if re.search(r"[\x00-\x08\x0b-\x1f]|\t(?:heta|ext|imes|frac)", text):
            raise here.error(msg("put text with a backslash in single quotes, or TOML reads it as an escape."))
        try:
            blocks = parse_prose(text)
        except UnclosedMark as error:
            raise here.error(msg("a {mark} is opened and never closed.", mark=error.args[0])) from None
        for span in (span for block in blocks for span in block.spans if span.style == "formula"):
            if fault := _fault_in(span.text):
                raise here.error(msg("the formula {tex} cannot be typeset ({fault}).", tex=span.text[:60], fault=fault))
    return _words(wording)


def _fault_in(tex: str) -> str | Text | None:
    try:
        result = mathra.render(tex)
    except ValueError as error:
        return str(error)
    if result["warnings"]:
        return str(result["warnings"][0]["description"]).partition(";")[0]
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', result["svg"])
    fits = box and all(float(size) <= 1000 * most for size, most in zip(box.groups(), _MOST_EMS, strict=True))
    return None if fits else msg("it is too large")


def _samples(name: str, value: object, place: Place) -> Dataset:
    entry: SamplesEntry = place.convert(value, SamplesEntry)
    width = len(entry.features)
    for index, row in enumerate(entry.rows):
        if len(row) != width + 1 or row[-1] not in (0, 1):
            problem = msg("a row needs a number for each of the {count} features, then 0 or 1.", count=width)
            raise place.at("rows").item(index).error(problem)
    table = np.array(entry.rows).reshape(-1, width + 1)
    features, classes = [*map(_words, entry.features)], (_words(entry.classes[0]), _words(entry.classes[1]))
    with place.blamed():
        return Dataset.of(table[:, :-1], table[:, -1], features, "y", classes, _words(entry.title or name))


def _given(entry: SetupEntry | None) -> dict[str, Any]:
    return {key: value for key, value in msgspec.structs.asdict(entry or SetupEntry()).items() if value is not None}


def _setup(given: Mapping[str, Any], datasets: dict[str, Dataset], place: Place) -> Setup:
    name = given.get("data", OPENING)
    if name not in datasets:
        if name not in EXAMPLES:
            raise place.at("data").not_one_of(name, {**datasets, **EXAMPLES})
        datasets[name] = EXAMPLES[name].dataset()
    dataset, theta, eta = datasets[name], given.get("theta", "zeros"), given.get("eta", "auto")
    with place.blamed():
        settings = Settings(**{key: given[key] for key in _SETTINGS if key in given})
        settings = replace(settings, eta=None if eta == "auto" else eta)
        settings = replace(settings, start=tuple(theta) if isinstance(theta, list) else theta)
        Problem(dataset, settings).start(settings)
    select, iterations, speed = given.get("select", 0), given.get("iterations", 0), given.get("speed", 10)
    if select > len(dataset):
        raise place.at("select").error(msg("there are only {count} samples.", count=len(dataset)))
    if iterations and not dataset.has_both_classes:
        raise place.at("iterations").error(msg("this needs samples of both classes."))
    selected = select - 1 if select else None
    slow, lines = given.get("slow", False), given.get("lines_revealed", 1)
    return Setup(dataset, settings, iterations, selected, slow, None if speed == "full" else speed, lines)


def _page(entry: PageEntry, shared: Mapping[str, Any], datasets: dict[str, Dataset], place: Place) -> Page:
    def optional(wording: Wording | None, where: Place) -> Text | None:
        return None if wording is None else _prose(wording, where)

    setup = _setup({**shared, **_given(entry.setup)}, datasets, place.at("setup"))
    parts = _USUAL_PARTS if entry.show is None else entry.show
    if unknown := [part for part in parts if part not in PARTS]:
        raise place.at("show").not_one_of(unknown[0], PARTS)
    if entry.tab_page is not None and entry.tab not in TAB_PAGES:
        raise place.at("tab_page").error(msg("this needs the tab to be one of: {tabs}.", tabs=", ".join(TAB_PAGES)))
    if entry.tab and entry.tab_page is not None and entry.tab_page not in TAB_PAGES[entry.tab]:
        raise place.at("tab_page").not_one_of(entry.tab_page, TAB_PAGES[entry.tab])
    waits = sum(map(bool, (entry.goal, entry.ask, entry.option)))
    if waits > 1:
        raise place.error(msg("a page can have only one of goal, ask and option."))
    if waits and entry.task is None:
        raise place.error(msg("the key “{key}” is missing.", key="task"))
    if entry.ask and not setup.dataset.has_both_classes:
        raise place.at("ask").error(msg("this needs samples of both classes."))
    if entry.option and not any(option.right for option in entry.option):
        raise place.at("option").error(msg("one option must have right = true."))
    options = []
    for index, option in enumerate(entry.option):
        here = place.at("option").item(index)
        reply = optional(option.reply, here.at("reply"))
        options.append(Option(_prose(option.text, here.at("text")), option.right, reply))
    return Page(
        _words(entry.title),
        _prose(entry.text, place.at("text")),
        setup,
        frozenset(parts),
        entry.tab,
        entry.tab_page,
        optional(entry.task, place.at("task")),
        optional(entry.hint, place.at("hint")),
        optional(entry.done, place.at("done")),
        {name: _wanted(name, value, entry.tab, place.at("goal")) for name, value in entry.goal.items()},
        entry.ask,
        tuple(options),
    )


def _wanted(name: str, value: object, tab: str | None, place: Place) -> Wanted:
    source, here = reading(name), place.at(name)
    if source is None:
        raise place.not_one_of(name, [*READINGS, "theta_0", "theta_1", "…"])
    if source.tabs and tab not in source.tabs:
        raise here.error(msg("this needs the tab to be one of: {tabs}.", tabs=", ".join(source.tabs)))
    if source.kind is bool:
        return bool(here.convert(value, bool))
    if source.kind is str:
        if value not in source.words:
            raise here.not_one_of(value, source.words)
        return str(value)
    limits = here.convert(value, float | RangeEntry)
    least, most = (limits.at_least, limits.at_most) if isinstance(limits, RangeEntry) else (limits, limits)
    between = Between(-inf if least is None else least, inf if most is None else most)
    if between == Between() or not between.least <= between.most:
        raise here.error(msg("give at_least, at_most or both, with at_least the smaller."))
    return between
