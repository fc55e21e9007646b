import re
from pathlib import Path

import mathra
import pytest

from logreg_app.core.errors import InputError
from logreg_app.core.settings import Settings
from logreg_app.files.examples import EXAMPLES
from logreg_app.files.glossary import glossary, symbols_in
from logreg_app.files.lesson_file import course, layout, read_lesson
from logreg_app.state.goals import DIAGNOSES, READINGS, TAB_PAGES, Between, is_met
from logreg_app.state.lessons import Progress
from logreg_app.state.parts import PARTS
from logreg_app.state.prose import Block, Span, parse_prose

GUIDE = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
VERSION_1 = Path(__file__).parent / "lessons" / "version-1.toml"


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "seeds.toml").write_text(text, encoding=encoding)
    return read_lesson(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_the_documented_example_opens(tmp_path, encoding):
    first, second, third = read(tmp_path, EXAMPLE, encoding).pages
    assert first.goal == {"log_likelihood": Between(least=-3.5)}
    assert (second.ask, second.setup.selected, second.setup.settings.eta) == ("f", 4, 0.05)
    assert [option.right for option in third.options] == [True, False]
    assert first.title.in_language("zh") == "Fit the curve"


def test_the_guide_names_every_key_and_word():
    structs = (layout.LessonEntry, layout.PageEntry, layout.SetupEntry, layout.SamplesEntry, layout.OptionEntry)
    words = [*READINGS, *PARTS, *DIAGNOSES, *EXAMPLES, *sum(TAB_PAGES.values(), ())]
    words += [name for struct in structs for name in struct.__struct_fields__]
    assert [word for word in words if not re.search(rf"`[\[\"]*(page\.)?{word}\b", GUIDE)] == []


def test_a_version_1_file_always_opens():
    lesson = read_lesson(VERSION_1)
    first, second, _ = lesson.pages
    assert lesson.title.in_language("en") == "<b>试讲</b> & {x}"
    assert first.setup.dataset.x.tolist() == [[0, 1], [1, 0.5], [2, 2], [3, 1]]
    assert first.setup.settings == Settings(eta=0.1, start=(0.5, -1, 1))
    assert second.setup.settings == Settings("sgd", None, False, 2, 0.5, 4, 3, "random", 0.2)
    assert (second.setup.workspace().cursor, second.setup.speed, second.setup.lines_revealed) == (7, None, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("theta = [-3, 1]", "thta = [-3, 1]", "“seeds.toml”, page 2, setup: there is no key “thta” here."),
        ("at_least = -3.5", "atleast = -3.5", "there is no key “atleast” here. Did you mean “at_least”?"),
        ("right = true", "rigth = true", "option #1: there is no key “rigth” here. Did you mean “right”?"),
        ('ask = "f"', 'tab = "why log"', "page 2, tab: “why log” is not one of: chain_rule, compare"),
        ("eta = 0.05", "speed = 3", "setup.speed: “3” is not one of: "),
        ("eta = 0.05", "eta = ", "line 14 is not valid TOML"),
        ("eta = 0.05", "eta = -1", "“seeds.toml”, setup: The learning rate"),
        ("eta = 0.05", "eta = nan", "setup: The learning rate"),
        ("eta = 0.05", "eta = true", "setup.eta: this value is not allowed"),
        ("eta = 0.05", "iterations = 9999", "setup.iterations: this value is not allowed"),
        ("version = 1", "version = 2", "needs a newer program"),
        ("version = 1", "", "version: “” is not one of: 1"),
        ("logreg-app/lesson", "other", "this is not a lesson"),
        ('title = "By hand"', "", "page 2: the key “title” is missing"),
        ("[4, 0]", "[4, 2]", "samples.seeds.rows #4: a row needs"),
        ("[4, 0]", '[4, "no"]', "samples.seeds.rows #4 #2: this value"),
        ("[4, 0]", "[inf, 0]", "samples.seeds: Sample 4 has inf"),
        ('data = "seeds"', 'data = "../seeds"', "setup.data: “../seeds” is not one of: seeds, images"),
        ("[-3, 1]", "[-3, 1, 2]", "page 2, setup: The start has 3 values"),
        ("select = 5", "select = 7", "page 2, setup.select: there are only 6"),
        ('["canvas"]', '["plot"]', "page 3, show: “plot” is not one of: canvas"),
        ("goal.log_likelihood", "goal.loss", "page 1, goal: “loss” is not one of: iteration"),
        ("log_likelihood.at_least = -3.5", 'log_likelihood = "x > 1"', "page 1, goal.log_likelihood: this value"),
        ("log_likelihood.at_least = -3.5", "eta = {at_least = 2, at_most = 1}", "goal.eta: give at_least"),
        ("log_likelihood.at_least = -3.5", "repeat_n = 9", "goal.repeat_n: this needs the tab to be one of: why_log"),
        ("log_likelihood.at_least = -3.5", 'status = "done"', "goal.status: “done” is not one of: converged"),
        ('ask = "f"', 'ask = "f"\ngoal.iteration = 1', "page 2: a page can have only one"),
        ('ask = "f"', 'tab = "why_log"\ntab_page = "roc"', "page 2, tab_page: “roc” is not one of"),
        ("right = true", "", "page 3, option: one option must"),
        ('zh = "不存在"', 'fr = "Non"', "page 3, option #2.text: this value"),
        (r"\frac", r"\includegraphics", "page 1, text: the formula"),
        (r"\frac{1}", r"\rule{999em}{999em}", "too large"),
        ("**sprouting**", "**sprouting", "page 1, text: a ** is opened"),
        ("第 4 颗", "$4 颗", "page 3, text.zh: a $ is opened"),
        ('"Press Run."', r'"Watch $\theta$."', "page 1, hint: put text with a backslash in single quotes"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, old, new, message):
    assert old in EXAMPLE
    with pytest.raises(InputError) as refusal:
        read(tmp_path, EXAMPLE.replace(old, new))
    assert message in str(refusal.value.message)


def test_files_that_are_not_text_or_too_large_are_refused(tmp_path):
    for text, message in (("\0" + EXAMPLE, "not a text file"), (EXAMPLE + "#" * 10**6, "1 MB")):
        with pytest.raises(InputError) as refusal:
            read(tmp_path, text)
        assert message in str(refusal.value.message)


def test_only_our_own_marks_mean_anything():
    assert parse_prose("<b>a</b> \\$1\n**似然（L）**函数，\n接着 $x$\n- b $$y$$") == [
        Block(
            (
                Span("<b>a</b> "),
                Span("$"),
                Span("1 "),
                Span("似然（L）", "bold"),
                Span("函数，接着 "),
                Span("x", "formula"),
            )
        ),
        Block((Span("b "),), "item"),
        Block((Span("y", "formula"),), "display"),
    ]


def test_the_course_says_everything_in_both_languages():
    assert len(course()) == 8
    for page in (page for lesson in course() for page in lesson.pages):
        replies = [option.reply for option in page.options]
        for text in filter(None, (page.title, page.text, page.task, page.hint, page.done, *replies)):
            assert set(text.versions) == {"en", "zh"}, text


def test_a_formula_explains_its_own_symbols():
    lines = symbols_in(r"\theta_j := \theta_j + \eta\, \exp(-z)").splitlines()
    assert [line.split(" · ")[0] for line in lines] == ["θⱼ", "z", ":=", "η"]
    assert not any(mathra.render(term.tex)["warnings"] for term in glossary())


def test_a_goal_about_what_is_not_there_is_not_met():
    setup = course()[0].pages[0].setup
    snapshot, anything = setup.workspace().snapshot(setup.focus), Between(least=-1e9)
    for name in ("selected_f", "held_out_per_sample", "theta_9", "repeat_n"):
        assert not is_met({name: anything}, snapshot, {})
    assert not is_met({"has_maximum": False}, snapshot, {})  # until the exact fit is known
    assert is_met({"theta_2": anything, "samples": Between(24, 24), "standardize": False}, snapshot, {})


def test_progress_survives_a_damaged_preference():
    lesson = course()[0]
    assert Progress.read(Progress(2, frozenset({0, 1})).written(), lesson) == Progress(2, frozenset({0, 1}))
    assert Progress.read("99:1 x 77", lesson) == Progress(0, frozenset({1}))
