"""The automatic learning rates."""

from decimal import ROUND_DOWN, Context

import numpy as np

from logreg_app.core.arrays import Floats

_NOISE_DAMPING = 10.0


def _one_digit(rate: float) -> float:
    # Twelve digits first: an eigenvalue's last bit must not turn an exact 0.2 into 0.1.
    return float(Context(prec=1, rounding=ROUND_DOWN).create_decimal(f"{rate:.12g}"))


def steepest_curvature(xtx: Floats, l2: float = 0.0) -> float:
    """λmax(XᵀX)/4 + λ. No direction curves more at any θ, because f(1 − f) ≤ ¼."""
    return float(np.linalg.eigvalsh(xtx)[-1]) / 4 + l2


def safe_rate(curvature: float) -> float:
    """With this η, gradient ascent never lowers the objective."""
    return _one_digit(1 / curvature) if curvature else 1.0


def stochastic_rate(xtx: Floats, curvature: float, n: int, batch_size: int) -> float:
    """The batch's share of the curvature, plus a term that damps the noise. A batch of all n gets the safe rate."""
    if not n:
        return 1.0
    share = min(batch_size, n) / n
    one_sample = float(np.trace(xtx)) / (4 * n)
    return safe_rate(share * curvature + _NOISE_DAMPING * (1 - share) * one_sample)
