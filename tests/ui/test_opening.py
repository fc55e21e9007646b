import threading

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from logreg_app.core.progress import checkpoint
from logreg_app.files import tables
from tests.ui.answering import answering, shown_dialog
from tests.ui.driver import LEFT

CLEAR = "hours,pass\n1,no\n2,yes\n3,no\n4,yes\n"
UNCLEAR = "hours,smoker,passed,sleep\n1,1,0,7\n2,0,1,6\n3,0,0,8\n4,1,1,5.5\n"


def written(folder, text, name="marks.csv", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def opened(lab, path):
    lab.window.documents.open(path)
    return shown_dialog(lab, "columnsDialog")


def test_a_clear_table_opens_at_once_states_class_one_and_can_be_undone(lab, tmp_path):
    lab.click_canvas(400, 600)
    edited = lab.workspace.dataset
    with answering(written(tmp_path, CLEAR)):
        lab.do("open")
    assert QApplication.activeModalWidget() is None
    assert lab.fit.dataset.x.tolist() == [[1], [2], [3], [4]] and lab.fit.dataset.y.tolist() == [0, 1, 0, 1]
    assert "class 1 is “yes”" in lab.strip and lab.window.windowTitle().startswith("marks.csv")
    lab.do("undo")
    assert lab.workspace.dataset is edited and lab.window.isWindowModified()


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", b""), ("a.csv", None), ("a.logreg", b"junk"), ("a.xlsx", b"PK\3\4")]
)
def test_a_refusal_leaves_the_work_as_it_was(lab, tmp_path, name, content):
    lab.do("stepForward", 3)
    before = lab.workspace.run, lab.workspace.revision, 3
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert opened(lab, tmp_path / name) is None
    assert lab.controller.message.tone == "error"
    assert (lab.workspace.run, lab.workspace.revision, lab.fit.iteration) == before


def test_an_unclear_table_asks_and_the_choices_are_used(lab, tmp_path):
    dialog = opened(lab, written(tmp_path, UNCLEAR))
    assert "smoker, passed" in dialog.status.text() and not dialog.open_button.isEnabled()
    assert dialog.preview.model().index(3, 3).data() == "5.5"
    lab.choose(dialog.pickers["label"], "passed")
    lab.choose(dialog.pickers["positive"], "0")
    dialog.features.setCurrentRow(1)
    QTest.keyClick(dialog.features, Qt.Key.Key_Space)
    QTest.keyClick(dialog, Qt.Key.Key_Return)  # before the last choice has been tried
    lab.settle()
    dataset = lab.fit.dataset
    assert (dataset.features, dataset.classes, dataset.y.tolist()) == (("hours", "sleep"), ("1", "0"), [1, 0, 1, 0])


def test_cancelling_the_dialog_changes_nothing(lab, tmp_path):
    before = lab.workspace.revision
    dialog = opened(lab, written(tmp_path, UNCLEAR))
    lab.choose(dialog.pickers["label"], "passed")
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert shown_dialog(lab, "columnsDialog") is None and lab.workspace.revision == before


def test_the_remedy_reopens_the_columns_and_keeps_the_settings(lab, tmp_path):
    assert not lab.controller.actions["chooseColumns"].isEnabled()
    assert opened(lab, written(tmp_path, CLEAR + ",yes\n")) is None
    assert "line 6" in lab.strip
    lab.controller.edit(eta=0.3)
    lab.settle()
    lab.click(lab.find("remedy"))
    dialog = shown_dialog(lab, "columnsDialog")
    lab.choose(dialog.pickers["positive"], "no")
    lab.click(dialog.open_button)
    assert lab.fit.classes == ("yes", "no") and lab.fit.eta == 0.3


def test_encoding_header_and_decimal_mark_can_be_chosen(lab, tmp_path):
    path = written(tmp_path, "體重;結果\n1,250;0\n2,500;1\n3,750;0\n", encoding="big5")
    if opened(lab, path) is None:
        lab.do("chooseColumns")
    dialog = shown_dialog(lab, "columnsDialog")
    for matter, value in (("encoding", "big5"), ("header", True), ("decimal", ",")):
        lab.choose(dialog.pickers[matter], value)
    lab.click(dialog.open_button)
    assert lab.fit.dataset.features == ("體重",) and lab.fit.dataset.x[:, 0].tolist() == [1.25, 2.5, 3.75]


def test_a_sheet_can_be_chosen(lab, tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "a"), (book.create_sheet("二班"), "b")):
        for row in ([name, "label"], [1, 0], [2, 1], [3, 0]):
            sheet.append(row)
    book.save(tmp_path / "classes.xlsx")
    if opened(lab, tmp_path / "classes.xlsx") is None:
        lab.do("chooseColumns")
    dialog = shown_dialog(lab, "columnsDialog")
    assert not dialog.pickers["encoding"].isVisible()
    lab.choose(dialog.pickers["sheet"], "二班")
    lab.click(dialog.open_button)
    assert lab.fit.dataset.features == ("b",)


def test_pasted_cells_are_unsaved_work(lab):
    lab.do("pasteCells")
    assert "nothing to paste" in lab.strip
    QApplication.clipboard().setText(CLEAR.replace(",", "\t"))
    lab.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert len(lab.fit.dataset) == 4 and lab.window.isWindowModified()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")  # older Qt has only this constructor
def test_a_file_dropped_on_the_canvas_is_copied_never_moved(lab, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(written(tmp_path, CLEAR, "成绩 1.csv")))])
    place = lab.canvas.mapTo(lab.window, QPoint(200, 200))
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(place, offered, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(lab.window.windowHandle(), event)
    lab.settle()
    assert lab.fit.dataset.title == "成绩 1.csv" and event.dropAction() == Qt.DropAction.CopyAction


def test_recent_files_outlive_the_window_and_a_missing_one_leaves_the_list(launch, tmp_path):
    first = launch()
    for name in ("a&b.csv", "gone.csv"):
        opened(first, written(tmp_path, CLEAR, name))
    first.close()
    (tmp_path / "gone.csv").unlink()
    lab = launch()
    menu = lab.find("recentMenu", QMenu)
    for expected in (["gone.csv", "a&&b.csv"], ["a&&b.csv"]):
        menu.aboutToShow.emit()
        assert [action.text() for action in menu.actions()[:-2]] == expected
        menu.actions()[0].trigger()
        lab.settle()
    assert lab.fit.dataset.title == "a&b.csv"


def test_a_slow_file_is_read_off_the_gui_thread_and_can_be_cancelled(lab, tmp_path, monkeypatch):
    def endless(path, choices):
        assert threading.current_thread() is not threading.main_thread()
        while not threading.Event().wait(0.002):
            checkpoint(0.5)

    monkeypatch.setattr(tables, "read_table", endless)
    before = lab.fit.dataset.x.copy()
    lab.window.documents.open(tmp_path / "huge.csv")
    lab.wait_until(lambda: "huge.csv" in lab.strip)
    lab.click(next(button for button in lab.stage.strip.findChildren(QPushButton) if button.text() == "Cancel"))
    assert "Cancelled" in lab.strip and np.array_equal(lab.fit.dataset.x, before)


def test_skipped_rows_are_told_once(lab, tmp_path):
    lab.window.documents.open(written(tmp_path, "a,y\n1,0\n,1\n2,1\n3,0\n4,1\n"))
    lab.settle()
    assert sum("Rows skipped" in str(message.text) for message in lab.stage.strip._messages) == 1


def test_the_preview_numbers_its_lines_truly_and_marks_what_is_skipped(lab, tmp_path):
    dialog = opened(lab, written(tmp_path, UNCLEAR.replace("sleep\n", "sleep\nh,,,h\n") + "5,0,1,n/a\n6,1,0,7\n"))
    lab.choose(dialog.pickers["label"], "passed")
    cells = dialog.preview.model()
    lines = {cells.headerData(row, Qt.Orientation.Vertical): cells.index(row, 3) for row in range(cells.rowCount())}
    assert (lines["3"].data(), lines["7"].data()) == ("7", "n/a")
    assert [line for line, cell in lines.items() if cell.data(Qt.ItemDataRole.ToolTipRole)] == ["2", "7"]
    dialog.reject()
