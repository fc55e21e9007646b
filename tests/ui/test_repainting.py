"""Views repaint only what has changed, and must leave nothing out of date on the screen."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.state.goals import TAB_PAGES


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def is_up_to_date(window):
    on_screen = window.screen().grabWindow(window.winId(), 0, 0, window.width(), window.height())
    return np.abs(pixels(on_screen) - pixels(window.grab())).max() <= 8


@pytest.mark.parametrize(
    ("tab", "page"), [("surface", None), *((tab, page) for tab, pages in TAB_PAGES.items() for page in pages)]
)
def test_the_screen_is_what_painting_it_afresh_would_give(lab, tab, page):
    lab.do("example_clouds")
    panel = lab.tab(tab)
    if page:
        panel.show_page(page)
    for action, times in (("stepForward", 12), ("zoomIn", 1), ("darkTheme", 1), ("stepBack", 11)):
        lab.do(action, times)
        lab.wait_until(lambda: is_up_to_date(lab.window), seconds=10)  # Qt sizes a new combo box a moment later


def test_slow_work_that_a_scrub_outran_ends_at_the_iteration_on_screen(lab):
    random = np.random.default_rng(0)
    x = random.normal(size=(20_000, 2))
    lab.controller.load(Dataset.of(x, x[:, 0] + random.logistic(size=len(x)) > 0), Settings())
    lab.do("stepForward", 8)
    panel = lab.tab("why_log")
    panel.show_page("same_peak")
    plot = panel.pages.page("same_peak").plot
    for iteration in (1, 5, 2, 7, 3):
        lab.controller.seek(iteration)
        lab.controller.flush()
        assert plot.profile is None
    lab.settle()
    assert (lab.fit.iteration, plot.profile.now) == (3, lab.fit.trained_theta[1])
    assert plot.frame.x[0] < min(plot.profile.now, plot.profile.peak)
    assert plot.frame.x[1] > max(plot.profile.now, plot.profile.peak)
