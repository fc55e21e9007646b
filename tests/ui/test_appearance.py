import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.ui import theme
from logreg_app.ui.formula import Formula
from logreg_app.ui.sheet import Sheet
from logreg_app.ui.tabs import TABS


def test_the_language_switches_in_place(lab):
    lab.do("stepForward", 6)
    lab.click_canvas(200, 100)
    lab.do("zoomIn")
    before, view = lab.parameters(), lab.canvas.frame.x
    lab.do("switchLanguage")
    after = lab.parameters()
    assert "逻辑回归实验室" in lab.window.windowTitle()
    assert lab.stage.toolbar.classes[1].text() == "横向 (y = 1)"
    assert lab.stage.transport.position.text() == "迭代 6 / 6"
    assert (after["features"], after["theta"], lab.canvas.frame.x) == (["宽", "高"], before["theta"], view)
    lab.do("undo")
    assert len(lab.workspace.dataset) == 24


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("presenting", [False, True])
def test_every_tab_fits_a_small_screen_and_names_its_controls(lab, language, presenting):
    lab.do("switchLanguage", int(language == "zh"))
    lab.do("presentation", int(presenting))
    lab.do("example_overfitting")
    lab.stage.parameters.training.show_more(True)
    for name in TABS:
        lab.tab(name)
        least = lab.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= (768 if presenting else 690), name
        for widget in lab.window.findChildren(QWidget):
            control = isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QAbstractSlider | QAbstractItemView)
            inner = isinstance(widget, QScrollBar) or isinstance(widget.parent(), QAbstractItemView | QComboBox)
            if widget.isVisible() and control and not inner:
                assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
            if widget.isVisible() and isinstance(widget, Formula) and widget.tex:
                assert widget.accessibleName() and widget.formula.warnings == (), widget.tex


def test_the_dark_theme_reaches_plots_and_formulas(lab):
    lab.do("darkTheme")
    assert lab.stage.likelihood.plot.grab().toImage().pixelColor(2, 2).name() == theme.DARK.card
    assert theme.DARK.ink.encode() in lab.tab("update").rule.formula.svg


def test_a_clicker_steps_in_presentation_mode(lab):
    small = lab.stage.strip.text.font().pixelSize()
    lab.press(Qt.Key.Key_F5)
    lab.press(Qt.Key.Key_PageDown, times=3)
    lab.press(Qt.Key.Key_PageUp)
    assert lab.fit.iteration == 2
    assert lab.stage.strip.text.font().pixelSize() > small
    lab.press(Qt.Key.Key_Escape)
    assert lab.stage.strip.text.font().pixelSize() == small and not lab.window.isFullScreen()


def test_any_region_fills_the_window_and_goes_back(lab):
    sizes = [region.size() for region in lab.stage.regions[:4]]
    for region in lab.stage.regions[:4]:
        lab.click(region.enlarge)
        assert [each for each in lab.stage.regions if each.isVisible()] == [region]
        assert region.width() > 1300 and lab.find("transport").isVisible()
        lab.do("switchLanguage", 2)
        lab.press(Qt.Key.Key_Escape)
    assert [region.size() for region in lab.stage.regions[:4]] == sizes


@pytest.mark.parametrize("name", ["chain_rule", "why_log"])
def test_formulas_paint_in_no_room_at_all(lab, name, qtlog):
    sheet = lab.tab(name).findChild(Sheet)
    sheet.resize(10, 6)
    assert not sheet.grab().isNull()
    assert [record.message for record in qtlog.records if not record.ignored] == []


def test_a_lesson_begun_with_a_region_enlarged_gives_the_layout_back(lab):
    sizes = [region.size() for region in lab.stage.regions[:4]]
    lab.click(lab.stage.likelihood.enlarge)
    lab.do("continueCourse")
    lab.do("leaveLesson")
    assert [region.size() for region in lab.stage.regions[:4]] == sizes


def test_a_hidden_tab_is_never_drawn(lab):
    update, drawn = lab.tab("update"), []
    lab.tab("compare")
    update.draw = drawn.append
    lab.do("stepForward", 3)
    assert drawn == []
    lab.tab("update")
    assert drawn[-1].fit.iteration == 3


def test_space_works_a_button_that_was_reached_by_tab(lab):
    lab.stage.parameters.training.standardize.setFocus(Qt.FocusReason.TabFocusReason)
    lab.press(Qt.Key.Key_Space)
    assert not lab.workspace.settings.standardize and not lab.controller.playback.running


def test_space_still_runs_after_the_focused_control_is_hidden(lab):
    lab.tab("update").descending.setFocus(Qt.FocusReason.TabFocusReason)
    lab.tab("compare")
    lab.press(Qt.Key.Key_Space)
    assert lab.controller.playback.running


def test_alt_and_a_letter_opens_a_menu(lab):
    lab.press(Qt.Key.Key_F, Qt.KeyboardModifier.AltModifier)
    menu = lab.window.commands.menus["file"]
    assert menu.isVisible()
    menu.close()


def test_terms_of_long_names_can_be_told_apart(lab):
    names = ["Q3. How many hours did you study?", "Q3. How many hours did you sleep?"]
    lab.controller.load(Dataset.of([[1, 2], [2, 1], [3, 5]], [0, 1, 0], names), Settings(degree=2))
    lab.settle()
    terms = [line.split(" · ")[1] for line in lab.stage.parameters.theta.own.text().splitlines()[1:]]
    assert terms == ["Q3. How … study?", "Q3. How … sleep?", "x₁²", "x₁·x₂", "x₂²"]


def test_no_two_actions_share_a_key(lab):
    keys = [key.toString() for action in lab.window.findChildren(QAction) for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


def test_users_words_stay_text(lab):
    lab.controller.load(Dataset.of([[1, 2], [2, 1], [3, 5]], [0, 1, 0], ["<b>a</b>", "b"], classes=("<i>", "R&D")))
    lab.settle()
    assert lab.stage.toolbar.classes[1].text() == "R&&D (y = 1)"
    own = lab.stage.parameters.theta.own
    assert "<b>a</b>" in own.text() and own.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;b&gt;a" in own.toolTip()


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems always have a display")
@pytest.mark.parametrize("platform", [None, "xcb"])
def test_without_a_display_one_sentence_points_to_the_command(platform):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    environment |= {"QT_QPA_PLATFORM": platform} if platform else {}
    done = subprocess.run([sys.executable, "main.py"], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1 and "logreg-fit" in done.stderr
