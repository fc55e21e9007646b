"""The course and teachers' lessons, through the real window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QLabel

from logreg_app.files.lesson_file import course
from logreg_app.text import language
from logreg_app.ui.formula import typeset
from logreg_app.ui.language import use_language
from tests.ui.answering import answering
from tests.ui.course import SOLUTIONS, answer, card, option, run, start_lesson

Key = Qt.Key
VERSION_1 = Path(__file__).parents[1] / "files" / "lessons" / "version-1.toml"


def on_screen(lab):
    stage = lab.stage
    parts = {"parameters": stage.parameters, "canvas": stage.canvas, "likelihood": stage.likelihood, "tabs": stage.tabs}
    parts |= {"steps": stage.transport, "strip": stage.strip, "tools": stage.toolbar.tools}
    return {name: part.geometry() for name, part in parts.items() if part.isVisible()}


def open_lesson(lab, path):
    with answering(path):
        lab.do("openLesson")


@pytest.mark.parametrize("code", ["en", "zh"])
def test_every_lesson_plays_to_its_end_and_no_goal_is_met_before_the_student_acts(launch, code):
    use_language(code)
    lab = launch()
    lab.do("continueCourse")
    shown = card(lab)
    for lesson, solutions in zip(course(), SOLUTIONS.values(), strict=True):
        for page, acts in zip(lesson.pages, solutions, strict=True):
            assert shown.title.text() == page.title.versions[code]
            assert page.waits == bool(acts)
            for act in acts:
                assert not shown.task.done and shown.next.property("role") != "primary", page.title
                assert not shown.body.verticalScrollBar().maximum(), page.title
                act(lab)
            assert shown.task.done == page.waits and shown.next.property("role") == "primary", page.title
            assert not shown.body.verticalScrollBar().maximum() and lab.window.size().toTuple() == (1366, 730)
            lab.click(shown.next)
    assert lab.workspace is lab.controller.own_workspace and not shown.isVisible()
    lab.window.commands.menus["lessons"].aboutToShow.emit()
    assert all(lab.controller.actions[f"lesson{number}"].text().endswith("✓") for number in SOLUTIONS)


def test_the_numbers_that_the_lessons_quote_are_the_computed_ones():
    surprise, _, _, race, beat = course()[1].pages
    fit = beat.setup.workspace().fit
    assert f"{fit.log_likelihood:.2f}" in str(race.done) and f"{fit.problem.optimum.ceiling:.4f}" in str(beat.done)
    assert f"{fit.log_likelihood:.2f}" in str(beat.text)
    assert f"{1 - surprise.setup.workspace().fit.predict_proba([[6.5]])[0]:.2f}" in str(surprise.done)
    by_hand = course()[3].pages[-1]
    assert all(f"{f:.4f}" in str(by_hand.task) for f in by_hand.setup.workspace().fit.predict_proba([[-1], [1], [2]]))


def test_leaving_gives_back_the_work_its_undo_and_the_layout(lab):
    lab.click_canvas(200, 100)
    lab.do("stepForward", 4)
    lab.do("speed2")
    lab.tab("compare")
    before, layout = lab.parameters(), on_screen(lab)
    for number in (7, 3, 6):
        start_lesson(lab, number)
        lab.do("nextPage", 2)
    assert lab.controller.focus.concealed
    lab.click(card(lab).leave)
    assert (lab.parameters(), on_screen(lab)) == (before, layout)
    assert (lab.stage.tabs.current_name, lab.controller.playback.speed) == ("compare", 2)
    assert lab.find("eta").isVisible() and not lab.find("degree").isVisible()
    assert all(lab.stage.tabs.bar.isTabVisible(index) for index in range(lab.stage.tabs.bar.count()))
    lab.press(Key.Key_Right)
    assert lab.fit.iteration == 5
    lab.do("undo")
    assert len(lab.workspace.dataset) == 24


def test_a_presented_page_leaves_the_timeline_room_and_names_its_panel_for_what_it_holds(lab):
    def headings():
        labels = lab.stage.parameters.findChildren(QLabel)
        return [label.text() for label in labels if label.isVisible() and label.property("role") == "title"]

    start_lesson(lab, 7)
    lab.do("nextPage")
    lab.do("presentation")
    lab.window.showNormal()
    lab.window.resize(1366, 768)
    lab.settle()
    assert lab.find("timeline").width() > 120 and headings() == ["Training"]
    lab.do("leaveLesson")
    assert sorted(headings()) == ["Parameters θ", "Training"]


def test_an_example_ends_the_lesson(lab):
    start_lesson(lab, 1)
    lab.do("example_hours")
    assert not card(lab).isVisible() and len(on_screen(lab)) == 7 and lab.controller.editable


def test_a_page_offers_only_what_it_needs_and_a_clicker_turns_it(lab):
    start_lesson(lab, 1)
    assert set(on_screen(lab)) == {"canvas"}
    for key in (Key.Key_Right, Key.Key_Space, Key.Key_M):
        lab.press(key)
    lab.click_canvas(200, 100)
    assert (lab.fit.iteration, len(lab.fit.dataset), card(lab).task.done) == (0, 24, False)
    lab.press(Key.Key_PageDown)
    assert card(lab).title.text() == "A line" and not lab.find("eta").isVisible()
    lab.type_into(lab.find("theta2"), "oops")
    assert lab.stage.strip.isVisible() and "not a number" in lab.strip
    start_lesson(lab, 6)
    lab.press(Key.Key_PageDown)
    assert (card(lab).title.text(), lab.fit.iteration) == ("One step uphill", 1)
    lab.do("restartPage")
    assert (lab.fit.iteration, card(lab).task.done) == (0, False)


def test_tab_goes_through_a_page_from_top_to_bottom(lab):
    start_lesson(lab, 5)
    lab.do("nextPage")
    shown = card(lab)
    for stop in (shown.leave, shown.body, *shown.options, shown.back, shown.again, shown.next):
        lab.press(Key.Key_Tab)
        assert stop.hasFocus()
    lab.do("nextPage", 3)
    for stop in (*shown.answer.fields, shown.answer.check):
        assert stop.hasFocus()
        lab.press(Key.Key_Tab)
    lab.press(Key.Key_Space)
    assert shown.task.status.text() == "Revealed" and not lab.controller.focus.concealed


def test_the_first_launch_points_to_lesson_1_and_progress_is_remembered(launch):
    lab = launch()
    assert "Lesson 1" in lab.strip and "player" not in vars(lab.window.learning)
    lab.click(lab.stage.strip.remedy)
    SOLUTIONS[1][0][0](lab)
    lab.do("nextPage", 2)
    lab.close()
    lab = launch()
    assert "Lesson 1" not in lab.strip
    lab.press(Key.Key_F2)
    assert card(lab).title.text() == "A score"
    lab.window.commands.menus["lessons"].aboutToShow.emit()
    assert lab.controller.actions["lesson1"].text().endswith("1/6")


def test_the_language_switches_in_place_and_formulas_explain_themselves(lab):
    start_lesson(lab, 1)
    lab.do("nextPage", 2)
    card(lab).answer.fields[0].insert("1.")
    text = card(lab).text
    tips = {text.tip_at(QPointF(text.width() / 2, down)) for down in range(text.height())}
    assert "" in tips and any("z · Score" in tip for tip in tips)
    lab.do("switchLanguage")
    assert (language(), card(lab).title.text(), card(lab).answer.fields[0].text()) == ("zh", "一个得分", "1.")
    assert typeset("x_0").speech in card(lab).text.accessibleName() and "$" not in card(lab).text.accessibleName()


def test_a_teachers_lesson_opens_from_the_file_menu_and_stays_text(lab):
    names = [action.objectName() for action in lab.window.commands.menus["file"].actions()]
    assert names.index("openLesson") < names.index("quit")
    open_lesson(lab, VERSION_1)
    shown = card(lab)
    assert (shown.title.text(), shown.title.textFormat()) == ("<i>一</i>", Qt.TextFormat.PlainText)
    assert shown.text.accessibleName().startswith('<img src="a.png"> ![a](a.png) 价格 $5')
    lab.click_canvas(1.5, 1.5)
    assert shown.task.done
    lab.click(shown.next)
    answer(*(f"{value:.6g}" for value in lab.fit.next_point.theta))(lab)
    assert lab.stage.tabs.panel("why_log").observed()["lines_revealed"] == 3
    lab.click(shown.next)
    option(1)(lab)
    lab.click(shown.next)
    assert "last page" in lab.strip and len(lab.fit.dataset) == 24


def test_the_documented_lesson_can_be_finished_and_a_broken_one_changes_nothing(lab, tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    text, path = guide.split("```toml")[1].split("```")[0], tmp_path / "种子.toml"
    path.write_text(text.replace("select =", "pick ="), encoding="utf-8")
    open_lesson(lab, path)
    assert "“种子.toml”, page 2, setup" in lab.strip and lab.stage.arrangement is None
    path.write_text(text, encoding="utf-8")
    open_lesson(lab, path)
    for act in (run, answer("0.88"), option(0)):
        assert not card(lab).task.done
        act(lab)
        assert card(lab).task.done
        lab.click(card(lab).next)


def test_a_clicker_alone_presents_the_whole_course(lab):
    lab.do("presentation")
    start_lesson(lab, 1)
    player, finished = lab.window.learning.player, set()
    for lesson in course():
        for index in range(len(lesson.pages)):
            assert (player.lesson, player.progress.page) == (lesson, index)
            page, presses = player.page, 0
            while card(lab).isVisible() and player.page is page:
                finished |= {page.title.versions["en"]} if player.done else set()
                presses += 1
                assert presses <= 6, page.title
                lab.press(Key.Key_PageDown)
    assert {"A score", "Multiply them all", "The same peak", "The model goes in", "In slow motion"} <= finished
    lab.press(Key.Key_PageDown)
    assert lab.workspace is lab.controller.own_workspace and lab.fit.iteration == 1


def test_a_clicker_goes_back_through_steps_and_lessons_and_tells_a_student_no_answer(lab):
    start_lesson(lab, 6)
    lab.press(Key.Key_PageDown)
    lab.press(Key.Key_PageUp)
    assert (card(lab).title.text(), lab.fit.iteration) == ("One step uphill", 0)
    lab.press(Key.Key_PageUp)
    assert card(lab).title.text() == "Add up the shares"
    lab.press(Key.Key_PageDown)
    lab.window.commands.menus["lessons"].aboutToShow.emit()
    assert card(lab).title.text() == "One step uphill" and "/" not in lab.controller.actions["lesson5"].text()


def test_a_run_stops_at_the_iteration_that_the_page_speaks_of(lab):
    start_lesson(lab, 2)
    lab.do("nextPage", 3)
    lab.run_to_pause()
    assert lab.fit.iteration == 200 and card(lab).task.done


def test_the_wrong_sample_gets_a_reply_and_enter_goes_on_only_from_a_finished_page(lab):
    start_lesson(lab, 1)
    shown = card(lab)
    lab.press(Key.Key_Return)
    assert shown.title.text() == "Two kinds of picture" and not shown.reply.isVisible()
    lab.click_canvas(524, 354)
    assert shown.reply.isVisible() and "Not this one" in shown.reply.accessibleName()
    lab.click_canvas(298, 599)
    assert "Not this one" not in shown.reply.accessibleName()
    lab.do("nextPage", 2)
    answer("1.7")(lab)
    assert shown.title.text() == "A score"
    lab.press(Key.Key_Return)
    assert shown.title.text() == "A probability"
