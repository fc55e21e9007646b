"""The Surface tab's slices, contours and paths."""

import numpy as np
import pytest
from scipy.optimize import minimize

from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import fit_dataset
from logreg_app.core.history import History
from logreg_app.core.relief import survey
from logreg_app.core.settings import Settings
from logreg_app.core.slices import exact_slice, sketched_slice
from logreg_app.core.trails import Trail


def fitted(n=80, apart=1.0, **settings):
    random = np.random.default_rng(0)
    a = random.normal(size=n)
    dataset = Dataset.of(np.c_[a, a + apart * random.normal(size=n)], random.random(n) < 1 / (1 + np.exp(-a)))
    return fit_dataset(dataset, Settings(**settings), 3)


def objective(fit, pair, places):
    x = fit.dataset.x
    terms = np.c_[np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)]
    theta = np.tile(fit.trained_theta, (len(places), 1))
    theta[:, list(pair)] = places
    z = theta @ terms.T
    return (fit.dataset.y * z - np.logaddexp(0, z)).sum(axis=1) - fit.settings.l2 / 2 * (theta[:, 1:] ** 2).sum(axis=1)


@pytest.mark.parametrize("pair", [(1, 2), (2, 0), (0, 1)])
@pytest.mark.parametrize("l2", [0.0, 3.0])
def test_a_slice_is_the_objective_with_the_others_held(pair, l2):
    fit, places = fitted(l2=l2), np.random.default_rng(1).normal(0, 30, (900, 2))
    surface = exact_slice(fit.problem, fit.trained_theta, pair)
    assert surface.heights(places) == pytest.approx(objective(fit, pair, places), rel=1e-12)
    relief = survey(surface, ((-4, 5), (-3, 3)))
    top = minimize(lambda place: -objective(fit, pair, [place])[0], [0, 0])
    assert relief.peaked
    assert relief.height == pytest.approx(-top.fun, abs=1e-7)
    assert relief.top == pytest.approx(relief.inside(top.x), abs=1e-4)


@pytest.mark.parametrize(("apart", "reach"), [(1.0, 3), (0.002, 200)])
def test_hasty_contours_never_claim_ground_that_is_lower(apart, reach):
    fit = fitted(apart=apart)
    relief = survey(exact_slice(fit.problem, fit.trained_theta, (1, 2)), ((-reach, reach), (-reach, reach)), hasty=True)
    assert len(relief.rings) > 3 and not relief.peaked
    for level, ring in zip(relief.levels, relief.rings, strict=True):
        assert (objective(fit, (1, 2), (2 * ring - 1) * reach) >= level - 1e-9 * abs(level)).all()


@pytest.mark.parametrize(("apart", "reach"), [(1.0, 3), (0.05, 10), (0.002, 200), (1.0, 600)])
def test_contours_are_true_and_nested_even_along_a_narrow_ridge(apart, reach):
    fit = fitted(apart=apart)
    relief = survey(exact_slice(fit.problem, fit.trained_theta, (1, 2)), ((-reach, reach), (-reach, reach)))
    assert len(relief.rings) > 5
    probes = np.random.default_rng(2).random((20_000, 2))
    heights = objective(fit, (1, 2), (2 * probes - 1) * reach)
    for level, ring in zip(relief.levels, relief.rings, strict=True):
        assert (objective(fit, (1, 2), (2 * ring - 1) * reach) >= level - 1e-9 * abs(level)).all()
        sides = np.roll(ring, -1, axis=0) - ring
        sides, ring = sides[sides.any(axis=1)], ring[sides.any(axis=1)]
        outward = sides[:, ::-1] * (1, -1) / np.hypot(*sides.T)[:, None]
        beyond = np.vstack([ring, relief.top, probes[heights >= level]]) @ outward.T - (ring * outward).sum(axis=1)
        assert beyond[: len(ring)].max() < 1e-6  # convex
        assert beyond.max() < 0.015  # and it leaves out no higher ground
        assert (relief.drape(ring) >= level - 1e-3 * abs(level)).all()
    terraces = [np.searchsorted(relief.levels[1:], each) for each in (relief.drape(probes[:500]), heights[:500])]
    assert np.mean(terraces[0] == terraces[1]) > 0.9


def test_a_sketch_has_the_true_height_and_gradient_at_theta_and_is_close_elsewhere():
    fit = fitted(n=20_000, l2=2.0)
    sketch, here = sketched_slice(fit, (1, 2)), fit.trained_theta[1:]
    assert sketch.heights(here[None]) == pytest.approx(objective(fit, (1, 2), [here]), rel=1e-12)
    assert sketch.slopes(here)[0] == pytest.approx(fit.point.gradient[1:])
    around = here + np.random.default_rng(3).uniform(-1, 1, (30, 2))
    assert sketch.heights(around) == pytest.approx(objective(fit, (1, 2), around), rel=0.1)


def test_a_growing_trail_keeps_its_ends_its_extremes_and_the_cursor():
    basis, theta = fitted().problem.basis, np.random.default_rng(4).normal(size=(20_000, 3))
    history = History.starting(7, theta[0], 0.0, 0.0)
    trail = Trail(history, basis, basis, (2, 0))
    for length in (1, 50, 129, 130, 700, 701, 9000, 9500, 20_000):
        for row in theta[len(history) : length]:
            history.append(row, 0.0, 0.0)
        iterations, places = trail.points(7 + length // 2)
        assert len(places) < 400
        assert {7, 7 + length // 2, 6 + length} <= set(iterations.tolist())
        assert np.array_equal(places, theta[iterations - 7][:, [2, 0]])
        assert np.array_equal(np.ptp(places, axis=0), np.ptp(theta[:length, [2, 0]], axis=0))
