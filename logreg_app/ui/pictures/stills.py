"""A widget without its buttons, onto any painter, or as PNG or SVG."""

import re

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QComboBox, QScrollBar, QTabBar, QWidget

from logreg_app.ui import theme
from logreg_app.ui.view import Region

_CONTROLS = QAbstractButton | QScrollBar | QTabBar
_SHARPNESS = 2  # pixels of a PNG to each of the window's
_MARGIN = 8
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def paint_widget(painter: QPainter, widget: QWidget, place: QRectF | None = None) -> None:
    """Scaled to the place's width; with none, at the origin."""
    painter.save()
    if place:
        painter.translate(place.topLeft())
        painter.scale(place.width() / widget.width(), place.width() / widget.width())
    _paint(painter, widget, QPoint(), widget.rect())
    painter.restore()


def _paint(painter: QPainter, widget: QWidget, corner: QPoint, seen: QRect) -> None:
    # A card's border and a scroll area's frame belong to the window, not to the picture.
    if not isinstance(widget, Region | QAbstractScrollArea):
        painter.save()
        painter.translate(corner)
        painter.setClipRect(seen)
        _paint_alone(painter, widget)
        painter.restore()
    for child in widget.children():
        if isinstance(child, QWidget) and not (child.isHidden() or child.isWindow() or isinstance(child, _CONTROLS)):
            part = seen.intersected(child.geometry()).translated(-child.pos())
            if not part.isEmpty():
                _paint(painter, child, corner + child.pos(), part)


def _paint_alone(painter: QPainter, widget: QWidget) -> None:
    if isinstance(widget, QComboBox):  # its choice matters, and its box does not
        painter.setFont(widget.font())
        painter.setPen(QColor(theme.current().ink))
        text = widget.fontMetrics().elidedText(widget.currentText(), Qt.TextElideMode.ElideRight, widget.width())
        painter.drawText(widget.rect(), Qt.AlignmentFlag.AlignVCenter, text)
    elif painter.paintEngine().type() == QPaintEngine.Type.SVG:
        # Rendered straight into SVG, a widget's clips lose its offset. A recording plays back with it.
        recording = QPicture()
        with QPainter(recording) as recorder:
            _paint_alone(recorder, widget)
        painter.drawPicture(0, 0, recording)
    else:
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))


def _paint_page(painter: QPainter, widget: QWidget) -> None:
    page = _page(widget)
    painter.fillRect(QRect(QPoint(), page.size()), QColor(theme.current().card))
    painter.translate(-page.topLeft())
    paint_widget(painter, widget)


def _page(widget: QWidget) -> QRect:
    margin = 0 if isinstance(widget, Region) else _MARGIN  # a region has margins of its own
    return widget.rect().adjusted(-margin, -margin, margin, margin)


def image_of(widget: QWidget, sharpness: int = _SHARPNESS) -> QImage:
    image = QImage(_page(widget).size() * sharpness, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(sharpness)
    with QPainter(image) as painter:
        _paint_page(painter, widget)
    image.setDevicePixelRatio(1)
    per_metre = round(96 * sharpness / 0.0254)  # so that a document shows it at the size it had on screen
    image.setDotsPerMeterX(per_metre)
    image.setDotsPerMeterY(per_metre)
    return image


def png_bytes(image: QImage) -> bytes:
    """Any thread may call this."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(widget: QWidget, title: str) -> bytes:
    buffer, size = QBuffer(), _page(widget).size()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the Tiny profile cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setTitle(title)
    generator.setDescription(title)
    with QPainter(generator) as painter:
        _paint_page(painter, widget)
    svg = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode())
    # Other programs lack the bundled font, and would fall back on a serif.
    families = f"{theme.FAMILIES[0]}, Noto Sans, Helvetica, Arial, sans-serif"
    return re.sub(r'(<[^<>]* font-family=")[^"]*', rf"\g<1>{families}", svg).encode()
