"""Predict then reveal, the exercise sheet, Check my code and Help, through the real window."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel

from logreg_app.about import __version__
from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import shown, typed
from logreg_app.core.exercises import exercise
from tests.faulty_trainer import Student, printed
from tests.ui.answering import answering
from tests.ui.driver import move_mouse
from tests.ui.pdfs import pdf_text

Key = Qt.Key
START = [0.5, 0.2, 1.0]


def practice_card(lab):
    return lab.window.learning.practice.card


def give(lab, *values):
    for field, value in zip(practice_card(lab).answer.fields, values, strict=True):
        field.setText(f"{value:.4f}")
    lab.click(practice_card(lab).answer.check)
    return practice_card(lab).answer.verdict.text()


def visible_words(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_the_answer_is_hidden_everywhere_until_it_is_found(lab):
    lab.do("stepForward", 3)
    lab.do("stepBack", 3)
    lab.press(Key.Key_F3)
    card, student = practice_card(lab), Student(lab.fit.dataset, 0.02)
    lab.choose(card.quantity, "next_theta")
    lab.stage.canvas.setFocus()
    for key in (Key.Key_Right, Key.Key_Space, Key.Key_End):
        lab.press(key)
    move_mouse(lab.canvas.viewport(), lab.pixel(524, 354))
    assert lab.fit.iteration == 0 and "f(x)" not in lab.canvas.readout
    assert not lab.stage.tabs.isVisible() and not lab.stage.likelihood.isVisible()
    assert not any(lab.controller.actions[name].isEnabled() for name in ("copyParameters", "show_update", "keepRun"))

    assert "a mean in place of the sum" in give(lab, *Student(lab.fit.dataset, 0.02, "mean").next_theta(START))
    assert lab.controller.focus.concealed and shown(student.next_theta(START)[1]) not in visible_words(lab.window)
    assert give(lab, *student.next_theta(START)) == "Right."
    assert lab.stage.tabs.isVisible() and shown(student.next_theta(START)[1]) in card.answer.working.text()
    assert lab.parameters()["iteration"] == 0

    lab.do("stepForward")
    assert lab.controller.focus.concealed and "iteration 1" in card.wording.text()
    assert [field.text() for field in card.answer.fields] == [""] * 3
    lab.do("leaveLesson")
    assert not lab.controller.focus.concealed and lab.workspace.run.last == 3


def test_what_is_given_is_enough_to_work_it_out(lab):
    lab.do("predict")
    lab.click_canvas(298, 599)
    givens = lab.window.learning.practice.givens
    numbers = [typed(text) for text in re.findall(r"θ.\s=\s(\S+)", givens.numbers.text())]
    scales = [map(float, pair) for pair in re.findall(r"− ([\d.]+)\) / ([\d.]+)", givens.terms.text())]
    raw = [typed(givens.table.sheet.cells(column, range(1, 2))[0].text) for column in (1, 2)]
    x = [1] + [(value - mean) / std for value, (mean, std) in zip(raw, scales, strict=True)]
    assert "sample 2" in practice_card(lab).wording.text()
    assert give(lab, np.dot(numbers, x)) == "Right."


def test_an_exercise_goes_through_one_whole_step_from_the_keyboard(lab):
    lab.press(Key.Key_F4)
    card = practice_card(lab)
    lab.type_into(card.number, "17")
    assert np.array_equal(lab.fit.dataset.x, exercise(17).dataset.x)
    theta, student = lab.fit.trained_theta.tolist(), Student(lab.fit.dataset, lab.fit.eta, standardize=False, places=3)
    answers = [student.z(theta, 0)], [student.f(theta, 0)], [student.log_likelihood(theta)]
    for values in (*answers, student.gradient(theta), student.next_theta(theta)):
        assert not lab.stage.tabs.isVisible()
        for value in values:
            QApplication.focusWidget().insert(f"{value:.3f}")
            lab.press(Key.Key_Return)
        assert card.answer.verdict.text() == "Right."
        assert not lab.controller.actions["stepForward"].isEnabled()
        lab.press(Key.Key_Return)
    assert (lab.fit.iteration, card.quantity.value, lab.controller.focus.concealed) == (1, "z", True)
    lab.type_into(card.number, "0")
    assert "exercise number must be" in lab.strip
    lab.do("predict")
    assert lab.workspace is lab.controller.own_workspace and not lab.workspace.modified and card.isVisible()


def test_questions_follow_the_data_from_empty_to_large(lab):
    lab.do("predict")
    card = practice_card(lab)
    lab.do("example_empty")
    assert "sample of each class" in card.wording.text() and not card.answer.isVisible()
    lab.click_canvas(2, 3)
    lab.click_canvas(7, 8, Qt.MouseButton.RightButton)
    lab.type_into(card.answer.fields[0], "zero")
    assert "not a number" in card.answer.verdict.text()
    random = np.random.default_rng(0)
    lab.controller.load(Dataset.of(random.normal(size=(100_000, 2)), random.random(100_000) < 0.4))
    lab.controller.edit(degree=3)
    lab.choose(card.quantity, "gradient")
    lab.click(card.answer.reveal)
    assert len(card.answer.working.text().splitlines()) == 10 and lab.window.height() == 730
    assert typed(card.answer.working.text().split()[2]) == lab.fit.dataset.y.sum() - 50_000


def test_the_sheet_has_the_exercises_then_their_answers(lab, tmp_path):
    def fill_in():
        dialog = QApplication.activeModalWidget()
        dialog.count.setValue(3)
        dialog.first.setValue(40)
        dialog.export.click()

    QTimer.singleShot(0, fill_in)
    with answering(tmp_path / "练习.pdf"):
        lab.do("exportExercises")
    text = pdf_text(tmp_path / "练习.pdf")
    problems, answers = text.split("Worked answers")
    assert "\f" in problems and re.findall(r"Exercise (\d+)", text) == ["40", "41", "42"] * 2
    for fit in map(exercise, (40, 41, 42)):
        for value in Student(fit.dataset, fit.eta, standardize=False).next_theta(fit.trained_theta.tolist()):
            assert shown(value) in answers and shown(value) not in problems


def test_check_my_code_points_to_the_departure_and_overlays_their_run(lab, tmp_path):
    dataset = lab.fit.dataset
    trace = Student(dataset, 0.02).train(START, 4)
    trace += Student(dataset, 0.02, "no_eta").train(trace[-1], 3)[1:]
    lab.do("checkCode")
    card = lab.window.learning.code_check.card
    card.output.setPlainText(printed(trace))
    lab.click(card.check)
    assert "iteration 5" in card.verdict.text() and "η was forgotten" in card.notes.text()
    assert (lab.fit.iteration, lab.workspace.run.last) == (5, 7)
    assert lab.controller.snapshot.focus.overlay.model_at(7)[1] == pytest.approx(trace[7], abs=1e-6)

    (path := tmp_path / "θ.txt").write_text(printed(Student(dataset, 0.05).train(START, 20)))
    with answering(path):
        lab.click(card.load)
    assert "right for η = 0.05" in card.notes.text()
    lab.type_into(lab.find("eta"), "0.05")
    assert lab.controller.focus.overlay is None and "Check again" in card.verdict.text()
    lab.click(card.check)
    assert "agrees with ours through iteration 20" in card.verdict.text()

    card.output.setPlainText("print(theta)")
    lab.click(card.check)
    assert "no numbers" in card.verdict.text() and lab.controller.focus.overlay is None
    lab.click(card.leave)
    assert (lab.workspace.run.last, lab.fit.eta) == (0, 0.02)


def test_help(lab):
    dialogs = lab.window.learning.dialogs
    lab.do("glossary")
    dialogs["glossary"].search.insert("学习率")
    assert "Learning rate" in visible_words(dialogs["glossary"]) and "Gradient" not in visible_words(
        dialogs["glossary"]
    )

    lab.do("shortcuts")
    lines = visible_words(dialogs["shortcuts"]).splitlines()
    for action in lab.controller.actions.values():
        if action.shortcuts():
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            assert keys in lines[lines.index(action.text().replace("&&", "&")) + 1], action.objectName()
    lab.do("switchLanguage")
    assert "单步" in visible_words(dialogs["shortcuts"]).splitlines()

    lab.do("about")
    notices = dialogs["about"].notices.toPlainText()
    assert __version__ in dialogs["about"].version.text() and "Open Font License" in notices and "Gorman" in notices
