"""log L along one θⱼ with the others held, and where it peaks."""

from dataclasses import dataclass
from math import inf

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import log_sigmoid
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint

_POINTS = 61  # across the whole range, and as many again across the bump of L
_DROP = 4.0  # of log L at the foot of the bump, where L is 2% of its peak
_CELLS = 1 << 15  # evaluated at a time
_MOST_STEPS = 1000
_HUGE = 1e302  # leaves room to add up


@dataclass(frozen=True, eq=False)
class Profile:
    now: float  # θⱼ
    height: float  # log L there
    peak: float | None  # None where log L only rises, only falls or is level
    trend: int  # without a peak: +1 if it rises with θⱼ, −1 if it falls, else 0
    thetas: Floats
    heights: Floats  # log L at each


class _Line:
    """Along θⱼ = t, each sample's margin is base + t·x."""

    def __init__(self, problem: Problem, theta: Floats, j: int) -> None:
        signed = problem.objective.signed
        self.base, self.x = np.where(np.arange(len(theta)) == j, 0.0, theta) @ signed, signed[j]
        self.sides = [(self.base[side], self.x[side]) for side in (self.x > 0, self.x < 0)]
        largest = float(np.abs(self.x).max())
        self.unit = 1 / max(largest, 1 / _HUGE)  # moves no z by more than 1
        self.farthest = _HUGE / max(largest, 1.0)

    def heights(self, thetas: Floats) -> Floats:
        total, step = np.zeros(len(thetas)), _CELLS // len(thetas)
        for at in range(0, len(self.x), step):
            checkpoint()
            total += log_sigmoid(self.base[at : at + step] + thetas[:, None] * self.x[at : at + step]).sum(axis=1)
        return total

    def balance(self, t: float) -> tuple[float, float]:
        """log (pull upward / pull downward), and how fast it falls. Unlike the slope, it never underflows."""
        checkpoint()
        logs, fall = [], 0.0
        for base, x in self.sides:
            pulls = log_sigmoid(-(base + t * x))
            top = pulls.max()
            weights = np.exp(pulls - top) * np.abs(x)
            logs.append(float(top + np.log(weights.sum())))
            fall -= float(weights / weights.sum() @ (np.abs(x) * np.expm1(pulls)))
        return logs[0] - logs[1], fall

    def peak(self, t: float) -> float:
        """By Newton's method, kept inside a bracket."""
        low, high, stride = -inf, inf, max(4 * self.unit, abs(t) / 4)
        for _ in range(_MOST_STEPS):
            balance, fall = self.balance(t)
            low, high = (t, high) if balance > 0 else (low, t)
            step = balance / fall if fall else inf if balance > 0 else -inf
            if not balance or min(abs(step), high - low) <= 1e-12 * max(abs(t), self.unit):
                break
            t += max(-stride, min(step, stride))
            stride = min(4 * stride, self.farthest)
            if not low < t < high:
                t = (low + high) / 2
        return t

    def foot(self, peak: float, direction: int) -> float:
        """Roughly where L has all but vanished, on one side of its peak."""
        reach, top = max(self.unit * 4 / len(self.x) ** 0.5, abs(peak) * 1e-9), self.heights(np.array([peak]))[0]
        while reach < self.farthest and self.heights(np.array([peak + direction * reach]))[0] > top - _DROP:
            reach *= 1.5
        return peak + direction * reach


@np.errstate(under="ignore")
def profile(problem: Problem, theta: Floats, j: int) -> Profile:
    """The range holds θⱼ and the peak. It needs a sample."""
    line, now = _Line(problem, theta, j), float(theta[j])
    up, down = (len(x) > 0 for _, x in line.sides)
    peak = None
    if up and down:
        peak = line.peak(now)
        left, right = line.foot(peak, -1), line.foot(peak, +1)
        margin = 0.08 * (max(right, now) - min(left, now))
        whole = np.linspace(
            min(left, now - margin, peak - 2 * margin), max(right, now + margin, peak + 2 * margin), _POINTS
        )
        thetas = np.unique(np.concatenate([whole, np.linspace(left, right, _POINTS), [peak, now]]))
    else:
        reach = max(5 * line.unit if up or down else 1.0, abs(now) / 2)
        thetas = np.union1d(now + np.linspace(-reach, reach, 2 * _POINTS), [now])
    heights = line.heights(thetas)
    return Profile(now, float(heights[np.searchsorted(thetas, now)]), peak, up - down, thetas, heights)
