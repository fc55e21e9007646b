import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logreg_app import fit
from logreg_app.core.dataset import Dataset
from tests.core.oracles import overlapping, plain_log_likelihood, with_ones


def test_the_share_is_stratified_and_seeded():
    dataset = Dataset.of(np.arange(200.0)[:, None], np.arange(200) % 10 == 0)
    chosen = dataset.held_out(0.25, seed=1)
    assert (chosen[dataset.y].sum(), chosen[~dataset.y].sum()) == (5, 45)
    assert_array_equal(chosen, dataset.held_out(0.25, seed=1))
    times_chosen = sum(dataset.held_out(0.25, seed).astype(int) for seed in range(400))
    assert times_chosen.min() > 65 and times_chosen.max() < 135


def test_each_class_keeps_a_sample_to_train_on():
    assert fit([1, 2, 3], [0, 1, 0], holdout=0.9, iterations=0).problem.training.y.tolist().count(True) == 1
    assert fit([1, 2], [0, 1], holdout=0.9, iterations=0).held_out_log_likelihood is None


def test_a_new_sample_moves_at_most_one_other_across():
    dataset = Dataset.of(*overlapping(200))
    assert (dataset.added([0, 0], True).held_out(0.3, 0)[:-1] != dataset.held_out(0.3, 0)).sum() <= 1


def test_held_out_samples_touch_neither_the_scaling_nor_theta():
    x, y = overlapping(100)
    result = fit(x, y, holdout=0.3, seed=4, iterations=20)
    out = result.problem.held_out
    mean, std = x[~out].mean(axis=0), x[~out].std(axis=0)
    assert_allclose([result.problem.basis.mean, result.problem.basis.std], [mean, std])
    assert_array_equal(result.history.theta, fit(x[~out], y[~out], iterations=20).history.theta)
    rows = with_ones((x[out] - mean) / std)
    expected = [plain_log_likelihood(rows, y[out], theta) for theta in result.history.theta]
    assert result.history.held_out.tolist() == pytest.approx(expected)
