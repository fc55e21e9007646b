"""Does a finite best θ exist? Not if some direction raises one margin and lowers none.

A level, curved place on the hill proves that no direction does. Where there is none, a linear program decides.
"""

import numpy as np

from logreg_app.core.arrays import Flags, Floats
from logreg_app.core.likelihood import Objective, Point
from logreg_app.core.progress import checkpoint

# Directions are sought in a box this wide, so a margin may fall short by one part in 1e12: rounding, not overlap.
_BOX = 1e3
_FEASIBLE = 1e-9
_RAISED = 1e-6
_ROUNDING = 1e-10  # of the gradient, for each sample


def rules_out_separation(objective: Objective, point: Point) -> bool:
    """Along a unit direction that changes each margin by c ≥ 0, with pulls p = |y − f|, the slope would be

    Σ p c  ≥  Σ p (1 − p) c² / max c  ≥  the least curvature / the longest sample,   at any θ.
    """
    if point.curvature is None:
        return False
    slope = np.linalg.norm(point.gradient) + _ROUNDING * objective.signed.shape[1]
    longest = np.sqrt(objective.xtx.trace())  # at most
    return bool(slope * longest < np.linalg.eigvalsh(point.curvature)[0])


def overlapping_rows(signed: Floats) -> Flags:
    """The samples that no direction can fit perfectly: all if a maximum exists, none if the classes are separable."""
    overlapping = np.ones(signed.shape[1], dtype=bool)
    rest = signed
    # A sample fitted by one direction stays fitted if that direction is taken far enough, so it drops out.
    while rest.shape[1] and (raised := _raised_rows(rest)) is not None:
        overlapping[np.flatnonzero(overlapping)[raised]] = False
        rest = rest.compress(~raised, axis=1)
    return overlapping


def _raised_rows(signed: Floats) -> Flags | None:
    """Maximise the mean margin, with no margin below 0. Only the samples that object join the program."""
    import highspy

    size, n = signed.shape
    program = highspy.Highs()  # type: ignore[no-untyped-call]
    program.setOptionValue("output_flag", False)
    program.setOptionValue("presolve", "off")
    program.setOptionValue("threads", 1)
    program.setOptionValue("small_matrix_value", 1e-12)
    program.setOptionValue("primal_feasibility_tolerance", _FEASIBLE)
    program.setOptionValue("dual_feasibility_tolerance", 1e-10)
    pull = signed.sum(axis=1)
    program.addVars(size, np.full(size, -_BOX), np.full(size, _BOX))
    program.changeColsCost(size, np.arange(size, dtype=np.int32), -pull / max(float(np.abs(pull).max()), 1.0))

    batch = 12 * size
    joined = np.zeros(n, dtype=bool)
    rows = np.arange(min(n, batch)) * n // min(n, batch)
    while True:
        checkpoint()
        joined[rows] = True
        block = np.ascontiguousarray(signed[:, rows].T)
        starts = np.arange(len(rows), dtype=np.int32) * size
        columns = np.tile(np.arange(size, dtype=np.int32), len(rows))
        unbounded = np.full(len(rows), highspy.kHighsInf)
        program.addRows(len(rows), np.zeros(len(rows)), unbounded, block.size, starts, columns, block.ravel())
        if program.run() == highspy.HighsStatus.kError:
            # HiGHS refuses to run where the caller has already used it with another number of threads. 0 takes theirs.
            program.setOptionValue("threads", 0)
            program.run()
        direction = np.array(program.getSolution().col_value)
        if np.abs(direction).max() < _BOX / 2:  # a true direction would be followed to the edge of the box
            return None
        margins = direction @ signed
        rows = np.flatnonzero((margins < -_FEASIBLE) & ~joined)
        if not len(rows):
            raised = margins > _RAISED
            return raised if raised.any() else None
        if len(rows) > batch:
            rows = rows[np.argpartition(margins[rows], batch)[:batch]]
