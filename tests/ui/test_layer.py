"""A layer must look like the shapes that it stands for, on any screen."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from logreg_app.ui import theme
from logreg_app.ui.layer import Layer

AREA = QRectF(7, 5, 60, 40)


def ring(painter):
    painter.setPen(theme.pen(theme.current().ink, 2))
    painter.drawEllipse(AREA.adjusted(3, 3, -3, -3))


def picture(paint, ratio=1.0, zoom=1.0):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(Qt.GlobalColor.gray))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(3, 9)
        painter.scale(zoom, zoom)
        paint(painter)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def test_it_matches_the_shapes_at_every_screen_ratio_and_zoom(qapp):
    layer = Layer()
    for ratio in (1, 1.25, 1.5, 2):
        for zoom in (1, 0.92, 1.36):
            copied = picture(lambda painter: layer.paint(painter, AREA, ring), ratio, zoom)
            assert np.abs(copied - picture(ring, ratio, zoom)).max() <= 2, (ratio, zoom)


def test_it_is_painted_again_only_for_a_new_key_or_theme(qapp):
    layer, painted = Layer(), []
    for key, dark in (("a", False), ("a", False), ("b", False), ("b", True), ("b", True), ("b", False)):
        theme.apply(dark)
        picture(lambda painter, key=key: layer.paint(painter, AREA, lambda _: painted.append(key), key))
    assert painted == ["a", "b", "b", "b"]
