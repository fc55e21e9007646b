"""From features to terms: scaling, monomials, and the same f_θ in other units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, frexp, ldexp, sqrt

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints, read_only
from logreg_app.core.lazy import lazy

_POWERS = {1: "", 2: "²", 3: "³", 4: "⁴", 5: "⁵", 6: "⁶"}


@cache
def monomials(features: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each term as the features that it multiplies, by total degree: (), (0,), (1,), (0, 0), (0, 1), (1, 1), …"""
    return tuple(term for total in range(degree + 1) for term in combinations_with_replacement(range(features), total))


@cache
def _exponents(features: int, degree: int) -> Ints:
    return read_only(np.array([[term.count(j) for j in range(features)] for term in monomials(features, degree)]))


@dataclass(frozen=True, eq=False)
class Basis:
    """The terms that θ multiplies: every monomial of (x − mean) / std, up to a degree."""

    mean: Floats
    std: Floats  # 1 for a constant feature
    constant: Flags
    degree: int

    @classmethod
    def standardizing(cls, x: Floats, low: Floats, high: Floats, degree: int) -> "Basis":
        """x is n × features, and low and high are its columns' bounds."""
        constant = low == high
        mean, std = low.copy(), np.ones(len(low))
        for j in np.flatnonzero(~constant):
            mean[j] = x[:, j].sum() / len(x)
            centred = x[:, j] - mean[j]
            # Squares of a tiny spread would underflow. A power of two rescales without rounding.
            shift = -frexp(high[j] - low[j])[1] if high[j] - low[j] < 1e-100 else 0
            centred = np.ldexp(centred, shift) if shift else centred
            std[j] = max(ldexp(sqrt(np.square(centred, out=centred).sum() / len(x)), -shift), 5e-324)
        return cls(mean, std, constant, degree)

    @lazy
    def own(self) -> "Basis":
        """The same terms in the data's own units."""
        return Basis(np.zeros_like(self.mean), np.ones_like(self.std), self.constant, self.degree)

    @property
    def exponents(self) -> Ints:
        """terms × features"""
        return _exponents(len(self.mean), self.degree)

    @property
    def size(self) -> int:
        return len(self.exponents)

    @property
    def constant_terms(self) -> Flags:
        """The terms that hold a constant feature. Standardised, they are 0 for every sample."""
        return np.asarray(self.exponents[:, self.constant].any(axis=1))

    def names(self, features: Sequence[object]) -> list[str]:
        return [
            "·".join(f"{name}{_POWERS[power]}" for name, power in zip(features, row, strict=True) if power) or "1"
            for row in self.exponents.tolist()
        ]

    def terms(self, x: Floats) -> Floats:
        """n × features in, terms × n out. Row 0 is x₀ = 1."""
        factors = monomials(len(self.mean), self.degree)
        out = np.empty((len(factors), len(x)))
        out[0] = 1.0
        scaled = out[1 : 1 + len(self.mean)]
        np.subtract(x.T, self.mean[:, None], out=scaled)
        scaled /= self.std[:, None]
        for row in range(1 + len(self.mean), len(factors)):
            np.multiply(out[factors.index(factors[row][:-1])], scaled[factors[row][-1]], out=out[row])
        return out

    @np.errstate(over="ignore", invalid="ignore")
    def scores(self, theta: Floats, x: Floats) -> Floats:
        """z = θᵀx for each row of x, a block at a time so that the terms never fill the memory."""
        block = 1 << 15
        return np.concatenate([theta @ self.terms(x[at : at + block]) for at in range(0, max(len(x), 1), block)])

    @np.errstate(over="ignore", invalid="ignore")
    def change_to(self, other: "Basis") -> Floats:
        """The matrix M for which M θ in `other` is the same function as θ here.

        A feature here is a·(that feature there) + b, and the binomial theorem expands each power of it.
        """
        a, b = other.std / self.std, (other.mean - self.mean) / self.std
        powers = range(self.degree + 1)
        matrix = np.ones((self.size, self.size))
        for j, exponent in enumerate(self.exponents.T):
            share = [[comb(k, i) * a[j] ** i * b[j] ** (k - i) if i <= k else 0.0 for k in powers] for i in powers]
            matrix *= np.array(share)[exponent[:, None], exponent]
        return matrix

    @lazy
    def to_own(self) -> Floats:
        return self.change_to(self.own)
