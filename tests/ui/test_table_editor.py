import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.ui.dialogs.samples.draft import Draft
from logreg_app.ui.dialogs.samples.grid import Cells
from tests.ui.answering import Answer, answering, shown_dialog

Key, CONTROL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def editor(lab, action="editSamples"):
    lab.do(action)
    return shown_dialog(lab, "samplesDialog")


def press(key, modifier=Qt.KeyboardModifier.NoModifier, times=1):
    for _ in range(times):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)


def type_in(text):
    for character in text:
        press({"\n": Key.Key_Return, "\t": Key.Key_Tab}.get(character, character))


def apply(lab):
    press(Key.Key_Return, CONTROL)
    lab.settle()


def test_an_exercise_from_a_book_is_typed_by_keyboard_alone(lab):
    editor(lab, "newTable")
    press(Key.Key_Backtab, SHIFT)
    type_in("fail")
    press(Key.Key_Backtab, SHIFT)
    type_in("pass")
    press(Key.Key_Backtab, SHIFT)
    press(Key.Key_Down)
    type_in("\t\t\t")
    press(Key.Key_Up)
    type_in("hours\nresult\n0.5\nfail\n-2e1\t1\n3\nP")
    apply(lab)
    dataset = lab.fit.dataset
    assert (dataset.features, dataset.label, dataset.classes) == (("hours",), "result", ("fail", "pass"))
    assert dataset.x.tolist() == [[0.5], [-20], [3]] and dataset.y.tolist() == [0, 1, 1]
    assert lab.window.isWindowModified()


def test_corrections_make_one_undo_entry_and_the_run_goes_on(lab):
    lab.do("stepForward", 2)
    before = lab.fit.dataset
    editor(lab)
    type_in("123\n\n0\n")
    press(Key.Key_Delete, CONTROL)
    apply(lab)
    after = lab.fit.dataset
    assert after.x[0].tolist() == [123, before.x[0, 1]] and not after.y[0] and lab.fit.iteration == 2
    assert np.array_equal(after.x[1:], before.x[2:]) and np.array_equal(after.ids[1:], before.ids[2:])
    assert after.features == before.features  # they still follow the language
    lab.do("undo")
    assert lab.fit.dataset is before and not lab.workspace.can_undo


def test_applying_nothing_is_no_edit(lab):
    editor(lab)
    apply(lab)
    assert shown_dialog(lab, "samplesDialog") is None and not lab.workspace.can_undo


def test_mistakes_are_named_and_typing_is_not_thrown_away_unasked(lab):
    dialog = editor(lab, "newTable")
    type_in("abc\n")
    assert "“abc” is not a number" in dialog.status.text()
    type_in("1\n\n1\n")
    apply(lab)
    assert "Row 1 has no value for “x2”" in dialog.status.text() and dialog.grid.currentIndex().column() == 1
    with answering(Answer.Cancel):
        press(Key.Key_Escape)
    assert dialog.isVisible()
    with answering(Answer.Discard):
        dialog.reject()
    assert not lab.workspace.can_undo


def test_cells_are_pasted_whole_or_not_at_all_and_copied_back(lab):
    dialog = editor(lab, "newTable")
    for text, rows in (("1 2 1\n3 x 0", 0), ("1\t2\t1\t9", 0), ("1, 2, 1\n−3  4 0\n", 2)):
        QApplication.clipboard().setText(text)
        press(Key.Key_V, CONTROL)
        assert len(dialog.grid.cells.draft) == rows
    press(Key.Key_A, CONTROL)
    press(Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "x1\tx2\ty\n1\t2\t1\n-3\t4\t0\n"


def test_a_million_rows_cost_only_the_cells_in_view(lab, monkeypatch):
    rows, asked = 1_000_000, []
    lab.controller.load(Dataset.of(np.arange(rows)[:, None], np.zeros(rows)))
    flags = Cells.flags
    monkeypatch.setattr(Cells, "flags", lambda self, index: asked.append(1) or flags(self, index))
    dialog = editor(lab)
    press(Key.Key_A, CONTROL)
    dialog.grab()
    press(Key.Key_End, CONTROL)
    press(Key.Key_Left)
    type_in("7\n0")
    apply(lab)
    assert len(lab.fit.dataset) == rows + 1 and lab.fit.dataset.x[-1, 0] == 7 and len(asked) < 5000


def test_the_editor_is_off_while_the_samples_are_locked(lab):
    lab.controller.editable = False
    lab.controller.invalidate()
    lab.settle()
    assert not any(lab.controller.actions[name].isEnabled() for name in ("editSamples", "newTable"))


def test_classes_called_one_and_two_go_by_name():
    draft = Draft(Dataset.of([[0.0]], [1], classes=("1", "2")))
    draft.write(0, 1, [["1"]])
    assert draft.dataset().y.tolist() == [False]
    with pytest.raises(InputError, match="not a class"):
        draft.write(0, 1, [["3"]])


def test_a_feature_taken_away_comes_back_with_its_values():
    draft = Draft(Dataset.of([[1, 2], [3, 4], [5, 6]], [0, 1, 0]))
    draft.set_features(1)
    draft.remove(np.array([True, False, False]))
    draft.set_features(2)
    assert draft.dataset().x.tolist() == [[3, 4], [5, 6]]


def test_one_click_gives_a_books_own_arithmetic(lab):
    editor(lab, "newTable")
    type_in("1\n2\n0\n3\n5\n1\n")
    apply(lab)
    lab.click(lab.stage.strip.remedy)
    assert lab.fit.point.gradient.tolist() == [0, (3 - 1) / 2, (5 - 2) / 2]


def test_a_double_click_in_the_samples_tab_edits_that_sample(lab):
    table = lab.tab("samples").table
    table.reveal_columns(1, 1)
    QTest.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.cell_rect(1, 4).center())
    assert shown_dialog(lab, "samplesDialog")
    type_in("123\n")
    apply(lab)
    assert lab.fit.dataset.x[4, 0] == 123
