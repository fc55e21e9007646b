import gc
import sys

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QStandardPaths, QThread, QTimer
from PySide6.QtWidgets import QApplication

from logreg_app.ui.language import use_language
from tests.ui.driver import Lab


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Preferences and recovery files go to a folder of the test's own, with a Chinese name."""
    folder = tmp_path / "学生"
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda location: str(folder / location.name))
    return folder


@pytest.fixture(autouse=True)
def nothing_leaks(qapp, qtbot):
    gc.freeze()  # so that only what the test makes is searched
    threads = set(sys._current_frames())
    yield
    use_language("en")
    QApplication.clipboard().clear()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    alive = [thing for thing in gc.get_objects() if isinstance(thing, QTimer | QThread) and shiboken6.isValid(thing)]
    busy = [thing for thing in alive if (thing.isActive() if isinstance(thing, QTimer) else thing.isRunning())]
    busy = [thing for thing in busy if thing is not qapp.thread()]
    del alive
    gc.collect()
    assert not busy, "a timer or thread is still going"
    assert set(sys._current_frames()) <= threads, "a thread is still going"
    # Qt keeps the last tool tip's label for reuse.
    assert [widget for widget in QApplication.topLevelWidgets() if widget.objectName() != "qtooltip_label"] == []


@pytest.fixture
def launch(home, nothing_leaks):
    """Opens windows, and closes those that are still open at the end."""
    labs = []
    yield lambda **options: labs.append(Lab(**options)) or labs[-1]
    for lab in labs:
        if shiboken6.isValid(lab.window):
            lab.close()


@pytest.fixture
def lab(launch):
    return launch()
