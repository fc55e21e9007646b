import csv
import json
import subprocess
import sys
import threading
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.ui import theme
from logreg_app.ui.features import exporting
from logreg_app.ui.pictures.animation import MOST_FRAMES, iterations_shown
from tests.ui.answering import Answer, answering
from tests.ui.driver import LEFT
from tests.ui.pdfs import first_page_in_grey, page_texts, pdf_text


def export(lab, action, path):
    with answering(path):
        lab.do(action)
    return path


def click_button(lab, text):
    button = next(each for each in lab.window.findChildren(QPushButton) if each.text() == text and each.isVisible())
    QTest.mouseClick(button, LEFT)


def page_count(path):
    return len(page_texts(path))


def test_from_launch_to_an_exported_file_with_real_clicks(lab, tmp_path):
    table = tmp_path / "marks.csv"
    table.write_text("hours,pass\n1,0\n2,1\n3,0\n6,1\n")
    with answering(table):
        click_button(lab, "Open")
    lab.settle()
    click_button(lab, "Step")
    lab.settle()
    menu = lab.find("exportMenu", QMenu)
    menu.aboutToShow.connect(
        lambda: QTimer.singleShot(
            0,
            lambda: QTest.mouseClick(
                menu, LEFT, pos=menu.actionGeometry(lab.controller.actions["exportJson"]).center()
            ),
        )
    )
    with answering(tmp_path / "result"):
        click_button(lab, "Export")
        lab.wait_until((tmp_path / "result.json").exists)
    document = json.loads((tmp_path / "result.json").read_text())
    x = np.array([1, 2, 3, 6.0])
    slope = document["settings"]["eta"] * (np.array([0, 1, 0, 1]) - 0.5) @ ((x - x.mean()) / x.std())
    assert document["iteration"] == 1 and document["standardized"]["theta"] == pytest.approx([0, slope])


def test_each_text_export_gives_the_iteration_on_screen(lab, tmp_path):
    lab.do("stepForward", 5)
    lab.do("stepBack", 2)
    theta = lab.fit.theta.tolist()

    def rows(action):
        with export(lab, action, tmp_path / f"{action}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    assert json.loads(export(lab, "exportJson", tmp_path / "a.json").read_text()) == lab.parameters()
    assert [float(row["theta"]) for row in rows("exportCsv")] == theta
    assert [row["iteration"] for row in rows("exportHistory")] == list("012345")
    assert [float(row["width"]) for row in rows("exportSamples")] == lab.fit.dataset.x[:, 0].tolist()
    lab.do("copyFormula")
    assert export(lab, "exportFormula", tmp_path / "a.tex").read_text() == QApplication.clipboard().text()
    script = export(lab, "exportScript", tmp_path / "a.py")
    ran = subprocess.run([sys.executable, "-c", f"{script.read_text()}\nprint(theta.tolist())"], capture_output=True)
    assert json.loads(ran.stdout.splitlines()[-1]) == pytest.approx(lab.fit.trained_theta.tolist())


def test_a_costly_copy_leaves_the_gui_thread_and_keeps_its_iteration(lab, monkeypatch):
    threads, spell = [], exporting.parameters_json
    monkeypatch.setattr(
        exporting, "parameters_json", lambda fit: threads.append(threading.current_thread()) or spell(fit)
    )
    random = np.random.default_rng(0)
    lab.controller.load(Dataset.of(random.normal(size=(20_000, 9)), random.random(20_000) < 0.5))
    for action in ("copyParameters", "stepForward"):
        lab.controller.actions[action].trigger()
    lab.settle()
    assert json.loads(QApplication.clipboard().text())["iteration"] == 0
    lab.controller.actions["copyParameters"].trigger()  # now the exact fit is known
    assert json.loads(QApplication.clipboard().text())["iteration"] == 1
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_an_added_extension_never_replaces_a_file_unasked(lab, tmp_path):
    old = tmp_path / "v1.2.json"
    old.write_text("mine")
    with answering(tmp_path / "v1.2", Answer.Cancel, None) as questions:
        lab.do("exportJson")
    assert old.read_text() == "mine" and "v1.2.json" in questions[0]
    with answering(tmp_path / "v1.2", Answer.Yes):
        lab.do("exportJson")
    assert json.loads(old.read_text())["iteration"] == 0


@pytest.mark.parametrize("action", ["exportJson", "exportReport", "exportAnimation", "exportCanvas"])
def test_a_file_that_cannot_be_written_gives_a_message(lab, tmp_path, monkeypatch, action):
    lab.do("stepForward")
    monkeypatch.setattr("logreg_app.ui.dialogs.files.ask_save", lambda *_: tmp_path / "unplugged" / "a")
    lab.do(action)
    assert "Could not write" in lab.strip


def test_pictures_show_the_plot_without_its_buttons(lab, tmp_path):
    panel = lab.stage.canvas
    image = QImage(str(export(lab, "exportCanvas", tmp_path / "a.png")))
    assert image.size() == panel.size() * 2
    dataset = lab.fit.dataset
    for x, y in zip(dataset.x[:4], dataset.y[:4], strict=True):
        place = lab.canvas.mapTo(panel, lab.pixel(*x)) * 2
        assert image.pixelColor(place) == QColor(theme.LIGHT.classes[int(y)])
    corner = panel.enlarge.mapTo(panel, QPoint()) * 2
    assert {image.pixel(corner + QPoint(k, k)) for k in range(40)} == {QColor("white").rgb()}
    for plot in ("Canvas", "Likelihood", "Tab"):
        QApplication.clipboard().clear()
        lab.do(f"copy{plot}")
        assert QApplication.clipboard().image().width() > 800
    lab.stage.toggle_enlarged(panel)
    lab.do("copyTab")
    assert "hidden" in lab.strip


def test_names_stay_text_in_svg(lab, tmp_path):
    names = ("<b>&amp;\x01", "身高")
    lab.controller.load(replace(lab.fit.dataset, features=names, title="</svg>"))
    root = ElementTree.parse(export(lab, "exportCanvas", tmp_path / "a.svg")).getroot()
    words = "".join(node.text or "" for node in root.iter("{http://www.w3.org/2000/svg}text"))
    assert all(name in words for name in ("<b>&amp;", "</svg>", "身", "高"))
    assert len(list(root.iter("{http://www.w3.org/2000/svg}path"))) >= len(lab.fit.dataset)


def test_the_animation_has_every_step_and_leaves_the_cursor(lab, tmp_path):
    lab.do("stepForward", 2)
    lab.click_canvas(400, 600)
    lab.do("stepForward", 2)
    lab.do("stepBack")
    with Image.open(export(lab, "exportAnimation", tmp_path / "a.gif")) as gif:
        assert gif.n_frames == 5 and gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert (lab.fit.iteration, lab.workspace.run.last) == (3, 4)


def test_a_cancelled_animation_leaves_no_file(lab, tmp_path):
    lab.do("stepForward", 70)
    (folder := tmp_path / "out").mkdir()
    with answering(folder / "a.gif"):
        lab.controller.actions["exportAnimation"].trigger()
    task = lab.controller.tasks.announced
    lab.wait_until(lambda: task.fraction)
    lab.controller.tasks.cancel(task.key)
    lab.settle()
    assert list(folder.iterdir()) == []


@given(st.integers(1, 1_000_000))
def test_frames_rise_from_the_first_iteration_to_the_last(last):
    shown = iterations_shown(last)
    assert (shown[0], shown[-1], len(shown)) == (0, last, min(last + 1, MOST_FRAMES)) and min(np.diff(shown)) > 0


def test_the_report_is_light_has_the_numbers_and_keeps_chinese(lab, tmp_path):
    lab.do("stepForward", 3)
    lab.do("darkTheme")
    lab.do("switchLanguage")
    path = export(lab, "exportReport", tmp_path / "报告.pdf")
    text = pdf_text(path)
    numbers = [*lab.fit.trained_theta, *lab.fit.next_point.theta, lab.fit.log_likelihood]
    assert all(f"{abs(number):.4f}" in text for number in numbers)
    assert all(word in text for word in ("逻辑回归", "横向", "学习率", "诊断")) and page_count(path) == 1
    assert np.mean(first_page_in_grey(path) < 60) < 0.01 and theme.current().dark


@pytest.mark.parametrize(
    ("rows", "features", "settings"),
    [
        (0, 2, Settings()),
        (1, 1, Settings()),
        (30, 2, Settings(degree=6, method="sgd", holdout=0.2, l2=1.0)),
        (3000, 99, Settings(method="newton", standardize=False)),
    ],
)
def test_any_report_has_one_or_two_pages(lab, tmp_path, rows, features, settings):
    random = np.random.default_rng(1)
    names = [f"a rather long name for feature number {j}" for j in range(features)]
    lab.controller.load(Dataset.of(random.normal(size=(rows, features)), random.random(rows) < 0.5, names), settings)
    lab.do("stepForward")
    assert page_count(export(lab, "exportReport", tmp_path / "a.pdf")) in (1, 2)


def test_an_open_question_disables_what_would_give_it_away(lab):
    lab.controller.look_at(concealed=True)
    lab.settle()
    menus = (lab.window.commands.menus[name] for name in ("export", "savePicture", "copyPicture"))
    enabled = {action.objectName() for menu in menus for action in menu.actions() if action.isEnabled()}
    assert enabled - {"", "exportExercises"} == {"exportSamples", "exportCanvas", "copyCanvas"}
    lab.controller.look_at(concealed=False)
    lab.settle()
    assert lab.parameters()["iteration"] == 0


def test_the_report_spells_out_long_names_and_says_when_training_is_unfinished(lab, tmp_path):
    names = ["hours of study in a usual week", "share of lectures attended", "sleep before the examination"]
    random = np.random.default_rng(1)
    lab.controller.load(Dataset.of(random.normal(size=(40, 3)), random.random(40) < 0.5, names), Settings(l2=1.0))
    lab.settle()
    text = pdf_text(export(lab, "exportReport", tmp_path / "a.pdf"))
    assert "examination" in text[: text.index("Log-likelihood")]
    assert "has not reached the maximum" in text and "Best objective" in text
