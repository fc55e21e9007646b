"""What a student would try, from the settings in the parameter panel."""

import numpy as np
import pytest

from logreg_app import fit


def more_settings(lab):
    lab.click(lab.find("moreSettings"))


def test_rings_need_degree_two(lab):
    lab.do("example_rings")
    lab.run_to_pause()
    assert lab.fit.confusion().accuracy < 0.7
    more_settings(lab)
    lab.choose(lab.find("degree"), 2)
    lab.do("jumpToMaximum")
    lab.wait_until(lambda: lab.fit.status == "converged")
    assert lab.fit.confusion().accuracy > 0.9
    assert lab.parameters()["terms"] == ["1", "x1", "x2", "x1²", "x1·x2", "x2²"]
    more_settings(lab)
    assert lab.stage.parameters.training.active.text().split() == ["Newton’s", "method", "·", "degree", "2"]


def test_a_high_degree_offers_newton(lab):
    more_settings(lab)
    lab.choose(lab.find("degree"), 4)
    lab.click(lab.find("remedy"))
    assert lab.workspace.settings.method == "newton"
    lab.click(lab.find("remedy"))
    assert (lab.workspace.settings.method, lab.workspace.settings.degree) == ("ascent", 4)


def test_a_penalty_cures_overfitting(lab):
    lab.do("example_overfitting")
    lab.run_to_pause()
    overfitted = lab.parameters()["evaluation"]
    more_settings(lab)
    lab.type_into(lab.find("l2"), "1")
    lab.wait_until(lambda: not lab.controller.playback.running)
    cured = lab.parameters()["evaluation"]
    assert cured["training"]["log_likelihood"] < overfitted["training"]["log_likelihood"]
    assert cured["held_out"]["log_likelihood"] > overfitted["held_out"]["log_likelihood"] / 10


def test_stochastic_steps_replay_exactly_and_match_the_api(lab):
    lab.do("example_clouds")
    more_settings(lab)
    lab.choose(lab.find("method"), "sgd")
    lab.type_into(lab.find("batchSize"), "16")
    lab.do("stepForward", 9)
    first, batch = lab.fit.trained_theta, lab.fit.batch
    assert lab.stage.transport.position.text().startswith("Epoch 3")
    assert "never converges" in lab.strip
    lab.do("reset")
    lab.do("stepForward", 9)
    data = lab.workspace.dataset
    assert np.array_equal(lab.fit.trained_theta, first) and np.array_equal(lab.fit.batch, batch)
    assert np.array_equal(first, fit(data.x, data.y, method="sgd", batch_size=16, iterations=9).trained_theta)


def test_three_rates_side_by_side(lab):
    lab.do("compareRates")
    rows = lab.tab("compare").rows
    assert [row.name.text() for row in rows[1:4]] == ["η = 0.002", "η = 0.02", "η = 0.2"]
    data = lab.workspace.dataset
    for row, eta in zip(rows[1:4], (0.002, 0.02, 0.2), strict=True):
        expected = fit(data.x, data.y, eta=eta, start=(0.5, 0.2, 1), iterations=50).log_likelihood
        assert float(row.numbers[1].text().replace("−", "-")) == pytest.approx(expected, abs=5e-5)
    lab.do("compareRates")
    lab.do("keepRun")
    assert "Up to 6 runs" in lab.strip
    lab.click(rows[1].widgets[-1])
    assert len(lab.workspace.kept) == 5
    lab.do("undo")
    assert len(lab.workspace.kept) == 6


def test_a_run_whose_rate_changed_is_not_credited_to_the_last_rate(lab):
    names = []
    for eta in (0.05, 0.01):
        lab.do("stepForward", 2)
        lab.controller.edit(eta=eta)
        names.append(lab.tab("compare").rows[0].name.text())
    assert names == ["now: η = 0.02 → η = 0.05", "now: η = 0.02 → … → η = 0.01"]


def test_a_kept_run_stays_as_it_was(lab):
    lab.do("stepForward", 5)
    lab.do("keepRun")
    lab.do("stepForward", 5)
    assert (lab.workspace.kept[0].last, lab.workspace.run.last) == (5, 10)


def test_there_is_no_jump_where_there_is_no_maximum(lab):
    lab.do("jumpToMaximum")
    assert "no maximum" in lab.strip
    assert (lab.workspace.settings.method, lab.find("remedy").text()) == ("ascent", "Add an L2 penalty")


@pytest.mark.parametrize(
    ("example", "settings", "code", "cure"),
    [
        ("clouds", {"eta": 3.0}, "rate_too_large", {"eta": None}),
        ("clouds", {"eta": 1e-6}, "rate_too_small", {"eta": None}),
        ("unscaled", {}, "unscaled", {"standardize": True}),
    ],
)
def test_a_remedy_cures_its_diagnosis(lab, example, settings, code, cure):
    lab.do(f"example_{example}")
    lab.controller.edit(**settings)
    lab.do("stepForward", 120)
    assert [diagnosis["code"] for diagnosis in lab.parameters()["diagnoses"]] == [code]
    lab.click(lab.find("remedy"))
    assert {name: getattr(lab.workspace.settings, name) for name in cure} == cure
    lab.run_to_pause()
    assert (lab.parameters()["status"], lab.parameters()["diagnoses"]) == ("converged", [])


def test_a_run_that_would_overflow_stops_and_says_why(lab):
    lab.controller.edit(eta=1e6, l2=1000.0)
    lab.run_to_pause()
    assert "would overflow" in lab.strip
    last = lab.fit.iteration
    lab.do("stepForward", 2)
    assert lab.parameters()["iteration"] == last
