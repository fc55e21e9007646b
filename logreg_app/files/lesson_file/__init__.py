"""Lesson files: TOML that holds text, set-ups and goals, and nothing that is run."""

from functools import cache

from logreg_app.about import RESOURCES
from logreg_app.files.lesson_file.reading import read_lesson
from logreg_app.state.lessons import Lesson

__all__ = ["course", "read_lesson"]


@cache
def course() -> tuple[Lesson, ...]:
    return tuple(read_lesson(path, key=path.stem) for path in sorted((RESOURCES / "lessons").glob("[0-9]*.toml")))
