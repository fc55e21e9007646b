"""The Update tab: the rule, and the arithmetic of the step about to be taken."""

import numpy as np
from PySide6.QtGui import QGuiApplication

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import brief, exact
from logreg_app.core.fit import Fit
from logreg_app.core.worked_step import WorkedStep, worked_step
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui.controller import Controller
from logreg_app.ui.formula import Formula, tex_number
from logreg_app.ui.inputs import Switch
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, ActionButton, Button, boxed, column, label, row, scrolling, worded
from logreg_app.ui.worked import WorkedLines, rule_tex

_MOST_MATRIX_ROWS = 4
_FRAME_CELLS = 4_000_000  # rows × terms whose gradient is still computed within a frame or so


class UpdatePanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rule = worded(Formula(size=21), toolTip=msg(
            "θⱼ: one parameter.  η: the learning rate.  n: the number of samples.\n"
            "y⁽ⁱ⁾: sample i’s label.  f_θ(x⁽ⁱ⁾): its predicted probability of class 1.  xⱼ⁽ⁱ⁾: its term j, with x₀ = 1."
        ))  # fmt: skip
        self.lines = WorkedLines()
        self.lines.picked.connect(self._pick)
        self.note = label(role="small", wrap=True)
        self._newton = Formula(size=14)
        self._curvature: tuple[Floats, Floats] | None = None
        self.descending = Switch(msg("Show with −η"), msg("The same step, signed as in regression"))
        self.descending.setObjectName("descending")
        self.descending.clicked.connect(self.redraw)
        slow = ActionButton(controller.actions["slowStep"], msg("One step, slowly"), role="")
        self.copy = Button(
            clicked=self._copy, role="flat", picture="copy", tip=msg("Copy these lines with every digit")
        )
        body = column(STRETCH, self.rule, STRETCH, self.lines, self._newton, STRETCH, self.note, spacing=4)
        self.setLayout(column((scrolling(boxed(body)), 1), row(self.descending, STRETCH, self.copy, slow), spacing=4))

    def draw(self, snapshot: Snapshot) -> None:
        fit, problem = snapshot.fit, snapshot.fit.problem
        phase = None if self.controller.playback.running else snapshot.focus.phase
        step = None
        if problem.trainable:
            cells = problem.n * problem.basis.size
            cost = cells if fit.settings.method == "newton" or cells > _FRAME_CELLS else 0
            step = self.computed("step", fit, cost, lambda: worked_step(fit))
        by_gradient = fit.settings.method != "newton" or bool(step and step.newton and step.newton.by_gradient)
        descending = self.descending.isChecked() and by_gradient
        self.descending.setEnabled(by_gradient)
        self.rule.set_tex(rule_tex(fit, step, descending, phase))
        self.lines.show_step(step, descending, phase, snapshot.term if phase is not None else None)
        self.note.setText(self._explanation(fit, step, descending))
        self._curvature = step.slopes if step else None
        self._newton.setVisible(self._curvature is not None)
        if self._curvature:
            self._newton.set_tex(
                r"\boldsymbol{g} = "
                + _matrix(self._curvature[0][:, None])
                + r"\quad \boldsymbol{H} = "
                + _matrix(self._curvature[1])
            )

    def _explanation(self, fit: Fit, step: WorkedStep | None, descending: bool) -> str:
        if not fit.problem.trainable:
            return tr("The step appears here once there is a sample of each class.")
        if step is None:
            return str(self.waiting_text)
        if step.newton and step.newton.by_gradient:
            return tr("Newton’s step would gain less here than a safe gradient step, so that is taken instead.")
        if step.newton and step.newton.halvings:
            return tr(
                "The full step would lower the objective. Halvings: {count}, so t = {t}.",
                count=step.newton.halvings,
                t=brief(step.rate),
            )
        if step.newton:
            return tr("g is the gradient and H the Hessian. The full step does not lower the objective, so t = 1.")
        if descending:
            return tr("Both signs flipped, so every new θⱼ is the same as with +η.")
        notes = [tr("The step from iteration {now:,} to {next:,}.", now=fit.iteration, next=fit.iteration + 1)]
        if fit.batch is not None:
            rows = tuple((np.sort(fit.problem.training_rows[fit.batch])[:7] + 1).tolist())
            notes.append(tr("The batch B (b = {size:,}) is i = {rows}.", size=len(fit.batch), rows=rows))
        if fit.problem.l2:
            notes.append(tr("θ₀ is not penalised."))
        return " ".join([*notes, tr("Last digits are rounded. Click a sum to see its shares.")])

    def _pick(self, term: int, on_sum: bool) -> None:
        self.controller.look_at(term=term)
        if on_sum:
            self.controller.tab_wanted.emit("samples")

    def _copy(self) -> None:
        text = self.lines.all_digits()
        if self._curvature:
            gradient, hessian = self._curvature
            text += "\n\ng\n" + "\t".join(map(exact, gradient))
            text += "\n\nH\n" + "\n".join("\t".join(map(exact, line)) for line in hessian)
        QGuiApplication.clipboard().setText(text)
        self.controller.say(msg("Copied, with every digit."))


def _matrix(values: Floats) -> str:
    """A large one shows its top left corner."""
    cut = len(values) > _MOST_MATRIX_ROWS
    size = _MOST_MATRIX_ROWS - cut
    wide = cut and values.shape[1] > 1
    lines = [[tex_number(brief(value, 5)) for value in line[:size]] + [r"\cdots"] * wide for line in values[:size]]
    lines += [[r"\vdots"] * len(lines[0])] * cut
    return r"\begin{pmatrix}" + r"\\".join("&".join(line) for line in lines) + r"\end{pmatrix}"
