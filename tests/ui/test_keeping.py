"""Saving, closing, autosave, and what is left after a crash."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.settings import Settings
from logreg_app.files import workspace_file
from logreg_app.files.recovery import Recovery, Work, newest_workspace, recover, workspaces_in
from logreg_app.state.workspace import Workspace
from logreg_app.ui import preferences, theme
from logreg_app.ui.features import autosave
from logreg_app.ui.language import preferred_language
from logreg_app.ui.window import MainWindow
from tests.ui.answering import Answer, answering


@pytest.fixture
def recoveries(home, monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 10)
    return home / "AppLocalDataLocation" / "recovery"


def started(launch, path=None):
    lab = launch()
    lab.window.documents.start(path)
    lab.settle()
    return lab


def kept(recoveries):
    """The number of samples and the cursor in each recovery folder."""
    found = []
    for folder in recoveries.glob("*/"):
        with suppress(InputError):  # it is being replaced
            if file := newest_workspace(folder):
                state = recover(file).state
                found.append((len(state.run.latest.dataset), state.cursor))
    return sorted(found)


def visit_a_lesson(lab):
    lab.controller.visit(Workspace(lab.fit.dataset.emptied(), Settings()))
    lab.settle()


def test_a_saved_workspace_opens_bit_for_bit(launch, tmp_path):
    lab = launch()
    lab.do("stepForward", 3)
    lab.click_canvas(400, 600)
    lab.do("stepForward", 3)
    lab.do("stepBack")
    assert lab.window.isWindowModified()
    with answering(tmp_path / "作业[1]"):
        lab.do("save")
    assert lab.window.windowTitle().startswith("作业[1].logreg") and not lab.window.isWindowModified()
    lab.click_canvas(500, 100)
    with answering():
        lab.do("save")
    other = started(launch, tmp_path / "作业[1].logreg")
    assert other.parameters() == lab.parameters() and len(other.fit.dataset) == 26


def test_closing_asks_only_about_unsaved_edits(launch, tmp_path):
    lab = launch()
    lab.do("stepForward")
    with answering():
        assert lab.window.documents.may_close()
    lab.click_canvas(400, 600)
    visit_a_lesson(lab)
    assert lab.window.isWindowModified()
    for answers in ([Answer.Cancel], [Answer.Save, None]):
        with answering(*answers):
            assert not lab.window.close()
    with answering(Answer.Discard):
        assert lab.window.documents.may_close()
    with answering(Answer.Save, tmp_path / "mine.logreg"):
        assert lab.window.close()
    assert len(workspace_file.load_workspace(tmp_path / "mine.logreg").run.latest.dataset) == 25


def add_samples(lab, count):
    for k in range(count):
        lab.controller.edit(lambda old, k=k: Dataset.of([*old.x, [k, k]], [*old.y, 1], old.features, title=old.title))
    lab.settle()


def open_an_example(lab):
    lab.do([name for name in lab.controller.actions if name.startswith("example_")][1])


def questions_on_closing(lab, *answers):
    with answering(*answers) as questions:
        assert lab.window.documents.may_close() == (Answer.Cancel not in answers)
    return questions


def test_closing_asks_about_replaced_work_but_not_about_trying_an_example(lab):
    add_samples(lab, 3)
    lab.controller.edit(eta=0.5)
    lab.settle()
    open_an_example(lab)
    assert not questions_on_closing(lab)
    lab.do("undo")
    add_samples(lab, 7)
    open_an_example(lab)
    visit_a_lesson(lab)
    lab.controller.come_home()
    assert "“Image sizes”" in questions_on_closing(lab, Answer.Cancel)[0]
    lab.do("undo")
    assert "opened something else" not in questions_on_closing(lab, Answer.Discard)[0]
    lab.do("redo")
    assert "opened something else" in questions_on_closing(lab, Answer.Discard)[0]


def test_one_correction_to_a_replaced_table_can_be_saved_on_closing(lab, tmp_path):
    (tmp_path / "marks.csv").write_text("a,b,y\n1,2,0\n2,1,1\n")
    for added in (0, 1, 0):
        lab.window.documents.open(tmp_path / "marks.csv")
        lab.settle()
        add_samples(lab, added)
    questions_on_closing(lab, Answer.Save, tmp_path / "marks.logreg")
    assert len(workspace_file.load_workspace(tmp_path / "marks.logreg").run.latest.dataset) == 3
    assert not questions_on_closing(lab) and lab.workspace.path is None


def test_a_failed_save_offers_another_place_and_its_folder_is_not_remembered(lab, tmp_path):
    preferences.write("folder", str(tmp_path))
    lab.do("switchLanguage")
    with answering(tmp_path / "unplugged" / "mine.logreg"):
        lab.do("saveAs")
    assert "文件夹不存在" in lab.strip
    with answering("second.logreg"):
        lab.click(lab.stage.strip.remedy)
    assert (tmp_path / "second.logreg").exists()


def test_a_failed_save_keeps_the_window_open(lab, tmp_path):
    lab.click_canvas(400, 600)
    lab.workspace.path = tmp_path / "unplugged" / "mine.logreg"
    with answering(Answer.Save):
        assert not lab.window.close()
    lab.settle()
    assert "Could not write" in lab.strip and lab.window.isWindowModified()


def test_a_save_in_progress_is_finished_and_later_edits_stay_unsaved(lab, tmp_path, monkeypatch):
    gate, save = threading.Event(), workspace_file.save_workspace
    monkeypatch.setattr(workspace_file, "save_workspace", lambda *arguments: gate.wait(30) and save(*arguments))
    with answering(tmp_path / "slow.logreg"):
        lab.controller.actions["save"].trigger()
    lab.controller.edit(eta=0.5)
    QTimer.singleShot(20, gate.set)
    with answering(Answer.Discard):
        assert lab.window.close()
    assert workspace_file.load_workspace(tmp_path / "slow.logreg").run.latest.settings.eta != 0.5


def test_two_windows_keep_to_their_own_recovery(launch, recoveries):
    first = started(launch)
    first.click_canvas(400, 600)
    first.wait_until(lambda: kept(recoveries) == [(25, 0)])
    for lock in recoveries.glob("*.lock"):
        os.utime(lock, (0, 0))  # however long it has been open
    second = started(launch)
    assert len(second.fit.dataset) == 24
    second.do("stepForward", 2)
    visit_a_lesson(second)
    second.wait_until(lambda: kept(recoveries) == [(24, 2), (25, 0)])
    second.close()
    assert kept(recoveries) == [(25, 0)]
    first.close()
    assert list(recoveries.iterdir()) == []


def test_a_launch_with_a_file_leaves_lost_work_for_the_next(launch, recoveries, tmp_path):
    lab = launch()
    lab.click_canvas(400, 600)
    Recovery(recoveries / "dead").keep(Work.of(lab.workspace))
    (tmp_path / "a.csv").write_text("x,y\n1,0\n2,1\n")
    started(launch, tmp_path / "a.csv").close()
    restored = started(launch)
    assert len(restored.fit.dataset) == 25 and restored.window.isWindowModified()
    restored.wait_until(lambda: not (recoveries / "dead").exists())
    assert kept(recoveries) == [(25, 0)]


def test_work_that_was_opened_over_comes_back_after_a_crash(launch, recoveries):
    lab = started(launch)
    add_samples(lab, 10)
    QApplication.clipboard().setText("a\tb\ty\n1\t2\t0\n2\t1\t1\n")
    lab.do("pasteCells")
    add_samples(lab, 1)
    lab.do("stepForward", 2)
    lab.do("example_hours")
    lab.wait_until(lambda: kept(recoveries) == [(20, 0)])
    (folder,) = recoveries.glob("*/")
    shutil.copytree(folder, recoveries.parent / "dead")  # as a crash would leave it
    lab.do("undo")
    lab.wait_until(lambda: len(workspaces_in(folder)) == 2)
    lab.close()

    (recoveries.parent / "dead").rename(recoveries / "dead")
    restored = started(launch)
    assert len(restored.fit.dataset) == 20
    assert len(questions_on_closing(restored, Answer.Discard, Answer.Discard)) == 2
    restored.wait_until(lambda: not (recoveries / "dead").exists())
    assert [len(workspaces_in(folder)) for folder in recoveries.glob("*/")] == [3]
    restored.click(restored.stage.strip.remedy)
    assert (len(restored.fit.dataset), restored.fit.iteration) == (3, 2)
    restored.do("undo")
    assert len(restored.fit.dataset) == 34


def test_a_damaged_recovery_is_set_aside(launch, recoveries):
    (recoveries / "dead").mkdir(parents=True)
    (recoveries / "dead" / "1.logreg").write_bytes(b"half of it")
    lab = started(launch)
    assert "could not be restored" in lab.strip
    lab.close()
    assert (recoveries.parent / "damaged" / "dead" / "1.logreg").read_bytes() == b"half of it"
    assert "restored" not in started(launch).strip


def test_the_student_is_told_when_autosave_cannot_work(launch, recoveries):
    recoveries.parent.mkdir(parents=True)
    recoveries.write_text("a file where the folder should be")
    lab = started(launch)
    lab.click_canvas(400, 600)
    lab.wait_until(lambda: "Autosave is not working" in lab.strip)


STUDENT = """
import json, sys
from pathlib import Path
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication
from tests.ui.driver import Lab

application = QApplication([])
QStandardPaths.writableLocation = lambda location: str(Path(sys.argv[1]) / location.name)
lab = Lab()
lab.window.documents.start(None)
lab.click_canvas(400, 600)
print(json.dumps(lab.fit.dataset.x.tolist()), flush=True)
lab.controller.playback.set_speed(30)
lab.controller.run_or_pause()
application.exec()
"""


def test_work_comes_back_after_the_process_is_killed_in_mid_run(launch, home, recoveries):
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", STUDENT, home], cwd=root, stdout=subprocess.PIPE) as student:
        try:
            samples = json.loads(student.stdout.readline())
            bystander = launch()
            bystander.wait_until(lambda: any(cursor >= 25 for _, cursor in kept(recoveries)))
            bystander.window.documents.start(None)
            bystander.settle()
            assert len(bystander.fit.dataset) == 24
        finally:
            student.kill()
    lab = started(launch)
    assert "has been restored" in lab.strip and QApplication.activeModalWidget() is None
    assert lab.fit.dataset.x.tolist() == samples and lab.fit.iteration >= 25 and lab.window.isWindowModified()
    bystander.controller.load(lab.fit.dataset, lab.fit.settings)
    bystander.do("stepForward", lab.fit.iteration)
    assert np.array_equal(bystander.fit.history.theta, lab.fit.history.theta[: lab.fit.iteration + 1])


def test_an_exception_in_every_frame_gives_one_message_and_the_work_survives(launch, recoveries):
    hook = sys.excepthook
    lab = started(launch)

    def fault():
        raise ValueError("<b>out of order</b>")

    lab.controller.frame.connect(fault)
    lab.click_canvas(400, 600)
    lab.do("stepForward")
    (dialog,) = lab.window.findChildren(QDialog)
    lab.click(dialog.copy)
    assert dialog.isVisible() and QApplication.clipboard().text().count("ValueError: <b>out of order</b>") == 1
    dialog.close()
    lab.do("stepForward")
    lab.wait_until(lambda: kept(recoveries) == [(25, 2)])
    assert not dialog.isVisible()
    lab.close()
    assert sys.excepthook is hook


def test_language_theme_and_geometry_are_remembered(launch):
    lab = launch(size=(1200, 700))
    lab.do("switchLanguage")
    lab.do("darkTheme")
    geometry = lab.window.saveGeometry()
    lab.close()
    theme.apply(dark=False)
    window, expected = MainWindow(), QMainWindow()
    expected.restoreGeometry(geometry)  # as far as this screen allows
    assert preferred_language() == "zh" and theme.current().dark and window.height() == expected.height() == 700
    window.close()
    window.deleteLater()
    expected.deleteLater()
