"""The training samples and the held-out ones, which are scored side by side."""

from logreg_app.core.digits import fixed
from logreg_app.core.evaluation import Confusion
from logreg_app.core.fit import Fit
from logreg_app.text import tr
from logreg_app.ui import theme
from logreg_app.ui.view import View


def parts(fit: Fit) -> list[bool]:
    """For each, whether it is the held-out one."""
    return [False] if fit.problem.held_out is None else [False, True]


def part_name(held_out: bool) -> str:
    return tr("Held out") if held_out else tr("Training samples")


def part_colour(held_out: bool) -> str:
    return theme.current().held_out if held_out else theme.current().accent


def confusions(view: View, fit: Fit) -> list[Confusion] | None:
    return view.computed("confusions", fit, len(fit.dataset), lambda: [fit.confusion(part) for part in parts(fit)])


def ratio_text(ratio: float | None) -> str:
    """Only a true 0 or 1 reads as one."""
    if ratio is None:
        return tr("undefined")
    places = next((places for places in range(3, 12) if 0 < round(ratio, places) < 1), 3)
    return fixed(ratio, places)


def why_none_held_out(fit: Fit) -> str:
    if fit.settings.holdout:
        return tr("There are too few samples to hold that share out.")
    return tr("Hold out a share, above, to test θ on samples that it has never seen.")
