"""A student's trainer in plain Python, which really makes the mistakes that it is told to."""

import math
import statistics

from logreg_app.core.mistakes import Mistake

FAULTS = {
    "sign": Mistake.SIGN,
    "no_x0": Mistake.NO_INTERCEPT,
    "mean": Mistake.MEAN,
    "raw": Mistake.RAW,
    "one_by_one": Mistake.ONE_BY_ONE,
    "log10": Mistake.BASE_TEN,
    "no_eta": Mistake.NO_RATE,
    "stdev": Mistake.SAMPLE_STD,
}


class Student:
    """With `places`, every number along the way is rounded, as it is on paper."""

    def __init__(self, dataset, eta, *faults, standardize=True, l2=0.0, places=None):
        self.y, self.eta, self.faults, self.l2 = dataset.y.tolist(), eta, faults, l2
        self.keep = (lambda value: value) if places is None else (lambda value: round(value, places))
        columns = dataset.x.T.tolist()
        if standardize and "raw" not in faults:
            spread = statistics.stdev if "stdev" in faults else statistics.pstdev
            scales = [(statistics.fmean(column), spread(column)) for column in columns]
            columns = [[self.keep((v - m) / s) for v in column] for column, (m, s) in zip(columns, scales, strict=True)]
        self.rows = [[0.0 if "no_x0" in faults else 1.0, *row] for row in zip(*columns, strict=True)]

    def z(self, theta, i):
        return sum(self.keep(t * v) for t, v in zip(theta, self.rows[i], strict=True))

    def f(self, theta, i):
        return self.keep(1 / (1 + math.exp(min(-self.z(theta, i), 700))))

    def log_likelihood(self, theta):
        log = math.log10 if "log10" in self.faults else math.log
        factors = [self.f(theta, i) if y else 1 - self.f(theta, i) for i, y in enumerate(self.y)]
        return sum(self.keep(log(factor)) for factor in factors) / (len(factors) if "mean" in self.faults else 1)

    def slope(self, theta, j):
        if "log10" in self.faults:  # measured on their own log L
            up, down = ([t + h * (k == j) for k, t in enumerate(theta)] for h in (1e-5, -1e-5))
            return (self.log_likelihood(up) - self.log_likelihood(down)) / 2e-5
        total = sum(self.keep((y - self.f(theta, i)) * self.rows[i][j]) for i, y in enumerate(self.y))
        total -= self.l2 * theta[j] * bool(j)
        return (-total if "sign" in self.faults else total) / (len(self.y) if "mean" in self.faults else 1)

    def gradient(self, theta):
        return [self.slope(theta, j) for j in range(len(theta))]

    def next_theta(self, theta):
        new = list(theta)
        for j in range(len(new)):
            slope = self.slope(new if "one_by_one" in self.faults else theta, j)
            new[j] += slope if "no_eta" in self.faults else self.eta * slope
        return new

    def train(self, theta, steps):
        trace = [list(theta)]
        for _ in range(steps):
            trace.append(self.next_theta(trace[-1]))
        return trace


def printed(trace, form=".6f"):
    return "\n".join(", ".join(format(value, form) for value in theta) for theta in trace)
