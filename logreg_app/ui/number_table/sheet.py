"""What a table is given to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import (
    QPainter,
)


@dataclass(frozen=True)
class Column:
    title: str
    subtitle: str = ""
    tip: str = ""
    width: int = 56  # at least; it widens for its numbers, and never narrows, so that a run does not shake it


class Cell(NamedTuple):
    text: str
    ink: str = ""
    ground: str = ""


class Sheet:
    """What a table shows in one frame. A row's position is its place on screen, after any sorting."""

    columns: Sequence[Column] = ()
    rows = 0
    footers = 0  # rows pinned at the bottom; their positions follow the others'
    sorted_by: tuple[int, bool] | None = None  # a column, and whether it is descending
    marked_column: int | None = None

    def cells(self, column: int, positions: range) -> list[Cell]:
        raise NotImplementedError

    def footer(self, column: int) -> list[Cell]:
        return []

    def heading_ground(self, column: int) -> str:
        return ""

    def selected(self, positions: range) -> list[bool]:
        return [False] * len(positions)

    def tip(self, column: int, position: int) -> str:
        return ""

    def paint_marks(self, painter: QPainter, positions: range, first: QPointF, spacing: int) -> None:
        """At the left of each row, the first of which has its middle at `first`."""
