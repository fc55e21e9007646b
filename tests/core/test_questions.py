import math
import re

import numpy as np
import pytest

from logreg_app.core.dataset import Dataset
from logreg_app.core.examples import GENERATED
from logreg_app.core.exercises import exercise
from logreg_app.core.figures import Figure
from logreg_app.core.fit import fit_dataset
from logreg_app.core.mistakes import Mistake
from logreg_app.core.questions import Question
from logreg_app.core.settings import Settings
from logreg_app.core.working import working
from tests.faulty_trainer import FAULTS, Student

QUANTITIES = ("z", "f", "log_likelihood", "gradient", "next_theta")


def student_of(fit, *faults, places=None):
    settings = fit.settings
    return Student(fit.dataset, fit.eta, *faults, standardize=settings.standardize, l2=settings.l2, places=places)


def worked(student, fit, quantity):
    arguments = [fit.trained_theta.tolist()] + [0] * (quantity in ("z", "f"))
    return np.atleast_1d(getattr(student, quantity)(*arguments))


def judged(fit, quantity, *texts):
    return Question(fit, quantity).judge([Figure.read(text) for text in texts])


def written(values, form):
    return [format(value, form) for value in values]


def example(name, iterations=0, **settings):
    return fit_dataset(GENERATED[name].dataset(), Settings(**settings), iterations)


@pytest.mark.parametrize("fault", FAULTS)
def test_each_mistake_is_named_on_standardised_data(fault):
    fit = example("images", eta=0.3, start=(1.5, 0.2, 1.0))
    verdict = judged(fit, "next_theta", *written(worked(student_of(fit, fault), fit, "next_theta"), ".4f"))
    assert (verdict.outcome, verdict.mistake) == ("wrong", FAULTS[fault])


@pytest.mark.parametrize("form", [".2f", ".4f"])
def test_each_mistake_is_named_in_every_exercise(form):
    for fit in map(exercise, range(1, 41)):
        for fault in set(FAULTS) - {"raw", "stdev"}:
            verdict = judged(fit, "next_theta", *written(worked(student_of(fit, fault), fit, "next_theta"), form))
            assert (verdict.outcome, verdict.mistake) == ("wrong", FAULTS[fault]), fit.dataset.title


@pytest.mark.parametrize(
    ("quantity", "fault"),
    [
        *[("z", "no_x0"), ("z", "raw"), ("f", "no_x0"), ("f", "raw")],
        *[("log_likelihood", "log10"), ("log_likelihood", "mean"), ("gradient", "sign"), ("gradient", "mean")],
    ],
)
def test_mistakes_are_named_before_the_update_too(quantity, fault):
    fit = example("clouds", start=(0.8, -0.3, 0.6))
    verdict = judged(fit, quantity, *written(worked(student_of(fit, fault), fit, quantity), ".3f"))
    assert (verdict.outcome, verdict.mistake) == ("wrong", FAULTS[fault])


def test_a_forgotten_penalty_is_named():
    fit = example("clouds", 3, l2=2.0)
    answer = Student(fit.dataset, fit.eta).gradient(fit.trained_theta.tolist())
    assert judged(fit, "gradient", *written(answer, ".4f")).mistake is Mistake.NO_PENALTY


def random_fits():
    random = np.random.default_rng(5)
    for trial in range(60):
        n, features = random.integers(2, 40), random.integers(1, 4)
        dataset = Dataset.of(random.normal(1, 2, (n, features)).round(1 + trial % 3), np.arange(n) % 2)
        start = tuple((random.normal(0, 0.3, features + 1) * (trial % 5 > 0)).tolist())
        yield fit_dataset(dataset, Settings(standardize=bool(trial % 2), l2=trial % 3 / 2, start=start), trial % 4)


@pytest.mark.parametrize("places", [None, 3, 2])
def test_a_right_answer_is_never_called_wrong(places):
    for fit in [*map(exercise, range(1, 21)), *random_fits()]:
        for quantity in QUANTITIES:
            if quantity == "log_likelihood" and places and np.abs(fit.scores).max() > 3:
                continue  # a factor would round to next to nothing
            values = worked(student_of(fit, places=places), fit, quantity)
            for form in (".17g", ".5f", ".4e"):
                assert judged(fit, quantity, *written(values, form)).outcome == "right", (quantity, form)
            for form in (".3f", ".2f", ".1f", ".2g"):
                assert judged(fit, quantity, *written(values, form)).outcome != "wrong", (quantity, form)


def test_rounding_blanks_and_near_misses():
    fit = fit_dataset(Dataset.of([[1], [2]], [1, 0]), Settings(standardize=False, start=(0.5, 0.53), eta=0.1), 0)
    outcomes = {text: judged(fit, "f", text).outcome for text in ("0.7369", "０．７４", "0.73", "0.7", "0.76", "1e300")}
    assert list(outcomes.values()) == ["right", "right", "right", "too_coarse", "wrong", "wrong"]
    half = judged(fit, "gradient", "−0.56", "")
    assert (half.outcome, half.marks) == ("right_so_far", (True, None))
    miss = judged(fit, "gradient", "−0.56", "7")
    assert (miss.outcome, miss.marks, miss.mistake) == ("wrong", (True, False), None)


def test_the_old_theta_does_not_pass_for_a_tiny_step():
    fit = example("unscaled", standardize=False)
    assert judged(fit, "next_theta", "0", "0", "0").outcome == "too_coarse"
    assert judged(fit, "next_theta", *written(fit.next_point.theta, ".3g")).outcome == "right"


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "sgd", "batch_size": 3, "l2": 1.0, "holdout": 0.3},
        {"method": "newton", "degree": 6},
        {"start": (1e90, -1e90, 1e90), "standardize": False},
    ],
)
def test_the_answer_is_the_trainers_own_under_any_settings(settings):
    fit, later = example("clouds", 2, **settings), example("clouds", 3, **settings)
    assert judged(fit, "next_theta", *written(later.trained_theta, ".8g")).outcome == "right"
    for quantity in QUANTITIES:
        question = Question(fit, quantity)
        assert judged(fit, quantity, *["-3e95"] * question.size).outcome == "wrong"
        assert "nan" not in " ".join(working(question))


def test_exercises_are_hand_sized_varied_and_fixed():
    fits = [exercise(number) for number in range(1, 61)]
    assert {len(fit.dataset) for fit in fits} == {3, 4}
    assert len({fit.dataset.x.tobytes() for fit in fits}) == len(fits)
    for fit in fits:
        assert np.isin(fit.dataset.x, range(-2, 4)).all() and np.isin(2 * fit.scores, range(-6, 7)).all()
    # Printed sheets name exercises by number.
    assert (fits[0].dataset.x.tolist(), fits[0].settings.start) == ([[3, 3], [-2, -1], [2, 2]], (0.5, -0.5, 0.5))


def test_a_calculator_can_follow_every_worked_line():
    for fit in [*map(exercise, range(1, 11)), fit_dataset(exercise(3).dataset, Settings(l2=0.5), 2)]:
        for line in (line for quantity in QUANTITIES for line in working(Question(fit, quantity))):
            python = re.sub(r"log ([\d.]+)", r"log(\1)", line).translate(str.maketrans("×−\xa0", "*- "))
            values = [eval(side, vars(math).copy()) for side in python.split("= ")[1:]]
            assert len(values) > 1 and values == pytest.approx([values[-1]] * len(values), abs=2e-3), line
