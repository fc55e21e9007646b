"""Generated samples, and the mathematics written out plainly, sharing nothing with the package."""

import math
import subprocess
import sys

import numpy as np
import pytest

from logreg_app.core.dataset import Dataset
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings

needs_rlimits = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def overlapping(n=60, features=2, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, features))
    z = 0.3 + x @ np.linspace(1.2, -0.8, features) / math.sqrt(features)
    y = random.random(n) < 1 / (1 + np.exp(-z))
    y[:2] = False, True
    return x, y.astype(int)


def separable(n=30, seed=0):
    x = np.random.default_rng(seed).normal(size=(n, 2))
    return x, (x[:, 0] > x[:, 1]).astype(int)


def problem_of(x, y, **settings):
    return Problem(Dataset.of(x, y), Settings(**settings))


def codes(fit):
    return [diagnosis.code for diagnosis in fit.diagnoses]


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def standardized(x):
    return with_ones((x - x.mean(axis=0)) / x.std(axis=0))


def plain_step(rows, labels, theta, eta, l2=0.0):
    """θⱼ := θⱼ + η (Σ (y − f) xⱼ − λ θⱼ), in Python's own floats."""
    residuals = [y - 1 / (1 + math.exp(-np.dot(theta, x))) for x, y in zip(rows, labels, strict=True)]
    sums = [math.fsum(r * x[j] for r, x in zip(residuals, rows, strict=True)) for j in range(len(theta))]
    return [old + eta * (sums[j] - (l2 * old if j else 0)) for j, old in enumerate(theta)]


def plain_log_likelihood(rows, labels, theta):
    f = 1 / (1 + np.exp(-rows @ theta))
    return math.fsum(np.log(np.where(labels, f, 1 - f)))


def run_with_memory_cap(code, spare_megabytes=150):
    """Runs the code in a process that can take only so much beyond what the imports took. Gives what it printed."""
    prelude = f"""
import resource
import numpy as np
import logreg_app
from logreg_app.files.workspace_file import load_workspace
np.ones((300, 300)) @ np.ones((300, 300))  # BLAS takes its buffers at first use
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + {spare_megabytes} * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", prelude + code], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()
