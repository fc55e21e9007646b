"""The step about to be taken, as one line of arithmetic for each θⱼ that a calculator can check."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import MINUS, brief, exact
from logreg_app.core.fit import Fit
from logreg_app.core.methods import batch_gradient, newton_step_from
from logreg_app.core.newton import NewtonStep

_PLACES = 4
_MOST_DIGITS = 15  # float64's own rounding stays far below the last of these


@dataclass(frozen=True)
class WorkedLine:
    """old + rate × (total − drag) = new, as shown. There is no drag without a penalty."""

    old: str
    rate: str
    total: str
    drag: str | None
    new: str


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """new = old + rate × (total − drag), to the last bit what the trainer gets."""

    old: Floats
    rate: float  # η, or for a Newton step its halving
    total: Floats  # Σ (y − f) xⱼ over the samples of this step, or Newton's direction
    drag: Floats | None  # the penalty's share: λ θⱼ, times b/n for a batch
    new: Floats
    newton: NewtonStep | None = None
    slopes: tuple[Floats, Floats] | None = None  # for Newton's method, the gradient and the Hessian

    def line(self, j: int) -> WorkedLine:
        """With enough digits to see the step, and for a calculator to land within one unit of the last."""
        with localcontext(Context(prec=800)):
            old, total, new = (Decimal(float(values[j])) for values in (self.old, self.total, self.new))
            drag = Decimal(0 if self.drag is None else float(self.drag[j]))
            rate_text = _plain(exact(self.rate)) if len(exact(self.rate)) <= 10 else brief(self.rate, 17)
            rate = Decimal(rate_text.replace(MINUS, "-"))
            largest = max(abs(old), abs(new), abs(rate * total), abs(rate * drag))
            finest = _MOST_DIGITS - 1 - largest.adjusted() if largest else _PLACES
            # A step lost in float64's rounding cannot be made visible, and needs no more digits.
            usual = _PLACES if largest < 10**7 else 6 - largest.adjusted()
            wanted = max(usual, 1 - (new - old).adjusted()) if new != old else usual
            places = wanted if wanted <= finest else usual
            inner = max(places + rate.adjusted() + 1, min(_PLACES, places + 3), 2 - total.adjusted() if total else 0)
            while True:
                a, b, c, d = _round(old, places), _round(total, inner), _round(drag, inner), _round(new, places)
                if abs(a + rate * (b - c) - d) <= Decimal(1).scaleb(-places) or inner > 400:
                    break
                inner += 1
                if inner > places + rate.adjusted() + 4:  # old and new rounded apart; one digit fewer absorbs it
                    places -= 1
            penalised = self.drag is not None
            return WorkedLine(_written(a), rate_text, _written(b), _written(c) if penalised else None, _written(d))


def _round(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places))


def _plain(digits: str) -> str:
    return digits.replace("e-0", "e-").replace("e+", "e").replace("-", MINUS)


def _written(value: Decimal) -> str:
    exponent = value.as_tuple().exponent
    assert isinstance(exponent, int)
    if not value:
        return "0" if exponent < -_PLACES or exponent > 0 else f"{abs(value):f}"
    return _plain(f"{value:e}" if exponent > 0 or value.adjusted() < -6 else f"{value:f}")


def worked_step(fit: Fit) -> WorkedStep:
    problem, theta = fit.problem, fit.trained_theta
    newton = slopes = None
    if fit.settings.method == "newton":
        here = problem.objective.recall(theta, curved=True)
        assert here.curvature is not None
        newton, slopes = newton_step_from(problem, theta), (here.gradient, -here.curvature)
        if not newton.by_gradient:
            return WorkedStep(theta, 0.5**newton.halvings, newton.direction, None, newton.point.theta, newton, slopes)
    gradient = fit.point.gradient if fit.batch is None else batch_gradient(problem, fit.batch, theta)
    share = 1.0 if fit.batch is None else len(fit.batch) / max(problem.n, 1)
    drag = np.append(0.0, share * problem.l2 * theta[1:]) if problem.l2 else None
    total = gradient if drag is None else gradient + drag
    return WorkedStep(theta, fit.eta, total, drag, theta + fit.eta * gradient, newton, slopes)
