"""The samples that our window and the desktop peer are both timed on."""

import numpy as np


def clouds(rows, features=2, seed=1):
    y = np.arange(rows) % 2
    return np.random.default_rng(seed).normal(size=(rows, features)) + np.outer(y, np.linspace(1.6, 1.0, features)), y
