"""Coordinates in which the objective is round, so that solving for its maximum loses no digits."""

from dataclasses import dataclass

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Objective, gram
from logreg_app.core.progress import checkpoint

_ROUND_ENOUGH = 1e-6  # least over greatest eigenvalue of XᵀX
COLLINEAR = 1e-10  # least over greatest singular value of X, its columns scaled to one length


@dataclass(frozen=True, eq=False)
class Conditioned:
    """The objective over φ, where θ = outward φ and φ = inward θ. Directions that change nothing are left out."""

    objective: Objective
    outward: Floats  # terms × rank
    inward: Floats  # rank × terms
    flat: Floats  # terms × (terms − rank): the directions left out


def is_round(xtx: Floats, penalty: Floats | None) -> bool:
    eigenvalues = np.linalg.eigvalsh(xtx if penalty is None else xtx + penalty)
    return bool(eigenvalues[0] > _ROUND_ENOUGH * eigenvalues[-1])


def root_of_gram(signed: Floats, extra: Floats) -> Floats:
    """R, where RᵀR = XᵀX + extraᵀextra. QR sees singular values down to 1e-16, where XᵀX would stop at 1e-8."""
    triangle = np.vstack([np.zeros((len(signed), len(signed))), extra])
    for at in range(0, signed.shape[1], 4096):
        checkpoint()
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, signed[:, at : at + 4096].T]), mode="r"))
    return triangle


def condition(signed: Floats, xtx: Floats | None = None, penalty_root: Floats | None = None) -> Conditioned | None:
    """For the objective log L − ½‖penalty_root θ‖². None where θ's own coordinates will do."""
    size = len(signed)
    extra = np.zeros((0, size)) if penalty_root is None else penalty_root
    if is_round(gram(signed) if xtx is None else xtx, extra.T @ extra):
        return None

    triangle = root_of_gram(signed, extra)
    lengths = np.linalg.norm(triangle, axis=0)
    lengths[lengths == 0] = 1.0
    _, singular, axes = np.linalg.svd(triangle / lengths)
    kept = singular > COLLINEAR * singular[0]
    stretch = singular[kept] / np.sqrt(signed.shape[1])
    outward = axes[kept].T / lengths[:, None] / stretch
    root = extra @ outward
    objective = Objective(outward.T @ signed, None if penalty_root is None else root.T @ root)
    return Conditioned(objective, outward, axes[kept] * lengths * stretch[:, None], axes[~kept].T / lengths[:, None])


def unchanged(objective: Objective) -> Conditioned:
    size = len(objective.signed)
    return Conditioned(objective, np.eye(size), np.eye(size), np.zeros((size, 0)))
