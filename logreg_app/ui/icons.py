"""Line icons on a 24-unit grid, and the two class markers."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPainterPath, QPixmap
from PySide6.QtSvg import QSvgRenderer

from logreg_app.ui import theme

_OUTLINES = {
    "examples": "M12 3l4.500 7h-9zM3.500 14h7v7h-7zM14 17.500a3.500 3.500 0 1 0 7 0a3.500 3.500 0 1 0-7 0",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "brush": "M7 10h7v11H7zM9 10V6h3v4M16 4h.1M19 3h.1M18 7h.1M21 6h.1",
    "erase": "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h11",
    "undo": "M8 5l-4 4 4 4M4 9h10a5 5 0 0 1 0 10h-3",
    "redo": "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
    "lessons": "M2 9l10-5 10 5-10 5zM6 11.500V17c4 3 8 3 12 0v-5.500",
    "export": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "language": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
    "reset": "M4 4v5h5M4.500 9A8 8 0 1 1 4 13",
    "enlarge": "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
    "shrink": "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M11 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "close": "M6 6l12 12M18 6L6 18",
    "tick": "M5 13l4 4L19 7",
    "left": "M15 6l-6 6 6 6",
    "right": "M9 6l6 6-6 6",
    "down": "M6 9l6 6 6-6",
    "copy": "M9 9h11v12H9zM5 15H4V3h11v2",
}
_SOLIDS = {
    "back": "M14 7v10l-8-5zM18 7v10",
    "step": "M10 7v10l8-5zM6 7v10",
    "run": "M8 6v12l10-6z",
    "pause": "M7 6h2v12H7zM15 6h2v12h-2z",
}
_PIXELS = 48


def marker(label: int, radius: float) -> QPainterPath:
    """A disc for class 1 and a triangle for class 0, about the origin."""
    path = QPainterPath()
    if label:
        path.addEllipse(QPointF(), radius, radius)
    else:
        corners = (0, -1.3), (1.2, 0.85), (-1.2, 0.85)
        path.addPolygon([QPointF(radius * x, radius * y) for x, y in corners])
        path.closeSubpath()
    return path


def icon(name: str, colour: str | None = None) -> QIcon:
    if name in ("class0", "class1"):
        return _icon(name, theme.current().classes[name == "class1"])
    return _icon(name, colour or theme.current().muted)


@cache
def _icon(name: str, colour: str) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if name.startswith("class"):
            painter.translate(_PIXELS / 2, _PIXELS / 2 + 3 * (name == "class0"))
            painter.fillPath(marker(name == "class1", _PIXELS * 0.36), theme.tint(colour, 1))
        else:
            outline, fill = (_SOLIDS[name], colour) if name in _SOLIDS else (_OUTLINES[name], "none")
            QSvgRenderer(
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{outline}" fill="{fill}" '
                f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
            ).render(painter)
    return QIcon(pixmap)
