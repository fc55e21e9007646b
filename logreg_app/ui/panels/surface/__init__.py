"""The Surface tab: the objective over two θⱼ, as a contour map or a hill, with the path of the run on it."""

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics, QHideEvent

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import exact, shown, subscript
from logreg_app.core.fit import Fit
from logreg_app.core.problem import Problem
from logreg_app.core.relief import HEIGHTS_MEASURED, Box, Relief, survey
from logreg_app.core.slices import SKETCH_SAMPLES, Pair, exact_slice, held_values, sketched_slice
from logreg_app.state.naming import run_names
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice, Switch
from logreg_app.ui.legend import Legend, Swatch
from logreg_app.ui.panels.surface.contours import ContourMap
from logreg_app.ui.panels.surface.framing import Framing
from logreg_app.ui.panels.surface.hill import Hill
from logreg_app.ui.panels.surface.scene import Scene, Scenery, paint_arrow, paint_best, paint_top
from logreg_app.ui.view import QUICK, View
from logreg_app.ui.widgets import Button, Line, boxed, column, label, plain_tip, row

_ALWAYS_EXACT = 200  # samples
_SOON_EXACT = 20_000  # samples, whose sketch is gone before anyone could read it
_REST_MS = 60
_UNSEEN = 1 / 2000  # of the view's height: well under a pixel
_HELD_NAMED = 3
_PICKER_WIDTH, _PICKER_TRIM = 130, 38  # in all, and what its border and arrow take


class SurfacePanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.map, self.hill = ContourMap(), Hill()
        self.pair: Pair = (1, 2)
        self.sketched = False
        self._framing, self._scenery = Framing(), Scenery()
        self._terms: list[str] = []
        self._stale_names = False
        self._standardized = True
        self._zoomed_at: Floats | None = None
        self._slice_key: object = None
        self._on_the_move = False
        self._latest: tuple[Fit, Pair, Relief] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.setObjectName("untilAtRest")
        self._rest.timeout.connect(self._come_to_rest)
        self.pickers = Choice(msg("Horizontal axis")), Choice(msg("Vertical axis"))
        for picker in self.pickers:
            picker.chosen.connect(self._pick_axes)
        self.solid = Switch(msg("3-D"), msg("Show it as a hill, and drag to turn it"))
        self.solid.clicked.connect(self.redraw)
        self.refit = Button("", self._refit, "link", "fit", msg("Fit to the path. The wheel zooms."))
        self.height_text, self.held, self.legend = Line("accent", right=True), Line("small"), Legend()
        self.empty = label(msg("Add samples on the canvas, and the hill of log L rises here."), "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        axes = label("→", "muted"), self.pickers[0], label("↑", "muted"), self.pickers[1]
        top = row(*axes, (self.height_text, 1), 4, self.solid, self.refit, spacing=4)
        self._body = boxed(column(top, (self.map, 1), (self.hill, 1), self.legend, self.held, spacing=0))
        self.setLayout(column(self._body, self.empty))
        self.hill.hide()

        self.map.grabbed.connect(controller.begin_gesture)
        self.map.placed.connect(self._place)
        self.map.dropped.connect(controller.end_gesture)
        self.map.zoomed.connect(self._zoom)
        self.map.resized.connect(self.redraw)
        controller.opened.connect(self._start_afresh)

    def draw(self, snapshot: Snapshot) -> None:
        fit, problem = snapshot.fit, snapshot.fit.problem
        self._body.setVisible(problem.n > 0)
        self.empty.setVisible(not problem.n)
        if not problem.n:
            return
        self._offer_terms(fit)
        plot = self.hill if self.solid.isChecked() else self.map
        (self.map if plot is self.hill else self.hill).hide()
        plot.show()
        scene = self._scenery.scene(snapshot, self.pair, None if _at_rest(snapshot) else fit.point.gradient)
        relief = self._relief(fit, self._frame(scene, problem))
        # With the others away from their best values, the slice has a top of its own.
        apart = scene.best is not None and np.abs(relief.inside(scene.best) - relief.top).max() > 0.02
        marks_top = bool(relief.peaked and apart and not self.sketched and not problem.conditioned.flat.size)
        plot.show_relief(relief, scene, self.sketched, marks_top)

        value = shown(fit.objective, 4 if abs(fit.objective) < 1e3 else 1)
        text = tr("objective {value}", value=value) if problem.l2 else f"log L = {value}"
        fits = self.height_text.fontMetrics().horizontalAdvance(text) <= self.height_text.width()
        self.height_text.setText(text if fits else value)  # the digits matter more than the name
        self.height_text.setToolTip(plain_tip(exact(fit.objective)))
        self.legend.set_keys(self._keys(snapshot, scene, marks_top))
        self._say_what_is_held(fit, scene)

    def _offer_terms(self, fit: Fit) -> None:
        names = [tr("intercept"), *fit.terms[1:]]
        if fit.problem.standardized != self._standardized:
            self._standardized = fit.problem.standardized
            self._framing.forget()
        if len(names) != len(self._terms):
            self.pair = (1, 2) if len(names) > 2 else (0, 1)
            self._framing.forget()
        if names != self._terms or self._stale_names:
            self._terms, self._stale_names = names, False
            self._fill_pickers(fit, names)
        for picker, j in zip(self.pickers, self.pair, strict=True):
            picker.show_value(j)

    def _fill_pickers(self, fit: Fit, names: list[str]) -> None:
        metrics, room = QFontMetrics(self.pickers[0].font()), theme.px(_PICKER_WIDTH - _PICKER_TRIM)
        symbols = fit.problem.basis.names([subscript("x", j + 1) for j in range(len(fit.dataset.features))])
        options = []
        for j, name in enumerate(names):
            text = f"{subscript('θ', j)} {name}"
            if j > len(fit.dataset.features) and metrics.horizontalAdvance(text) > room:
                text = f"{subscript('θ', j)} {symbols[j]}"  # cut short, products of long names would all look alike
            options.append((j, metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)))
        for picker in self.pickers:
            picker.setMaximumWidth(theme.px(_PICKER_WIDTH))
            picker.set_options(options)
            for j, name in enumerate(names):
                picker.setItemData(j, plain_tip(name), Qt.ItemDataRole.ToolTipRole)

    def restyle(self) -> None:
        self._stale_names = True

    def _frame(self, scene: Scene, problem: Problem) -> Box:
        if self.map.dragging:
            return self.map.frame.x, self.map.frame.y
        # A view that the student zoomed need hold only θ, and only once θ moves.
        self._zoomed_at = self._zoomed_at if self._framing.chosen else None
        resting = self._zoomed_at is not None and np.array_equal(self._zoomed_at, scene.here)
        if not resting and (self._zoomed_at is None or not self._framing.holds(scene.here, self._aspect)):
            self._framing.follow(scene.places, _scales(problem, self.pair), self._aspect)
        if not self.solid.isChecked():
            self.map.set_range(*self._framing.box(self._aspect))
            self.map.fit_y_axis()
            self.map.set_range(*self._framing.box(self._aspect))
        return self._framing.box(self._aspect)

    @property
    def _aspect(self) -> float:
        return 1.0 if self.solid.isChecked() else self.map.frame.width / self.map.frame.height

    def _relief(self, fit: Fit, box: Box) -> Relief:
        """Exact where that is quick, or ready. Until then, a sketch at this very θ."""
        problem, pair, theta = fit.problem, self.pair, fit.trained_theta
        quick, relief = problem.n <= _ALWAYS_EXACT, None
        key = (problem, pair, held_values(theta, pair).tobytes(), box)
        hasty = self._is_on_the_move(key)
        if hasty and self._still_true(fit, box):
            assert self._latest
            return self._latest[2]
        if quick or not (hasty or (self.controller.playback.running and problem.basis.size > 2)) or self.map.dragging:
            cost, rough = QUICK if quick else problem.n * HEIGHTS_MEASURED, hasty and quick
            relief = self.computed(
                "relief", (*key, rough), cost, lambda: survey(exact_slice(problem, theta, pair), box, rough)
            )
        self.sketched = relief is None
        fleeting = problem.n <= _SOON_EXACT and not self.controller.playback.running
        relief = relief or survey(sketched_slice(fit, pair), box, hasty or fleeting)
        self._latest = (fit, pair, relief)
        return relief

    def _still_true(self, fit: Fit, box: Box) -> bool:
        """A long run creeps, and its unlabelled contours then need no new survey for many frames."""
        if self._latest is None or not (self.controller.playback.running and fit.problem.standardized):
            return False
        before, pair, relief = self._latest
        if not relief.hasty or (before.problem, pair, relief.box) != (fit.problem, self.pair, box):
            return False
        moved = fit.trained_theta - before.trained_theta
        moved = moved if self.sketched else held_values(moved, pair)  # a sketch is tied to θ itself
        return bool(np.abs(moved).sum() <= _UNSEEN * (box[1][1] - box[1][0]))

    def _is_on_the_move(self, slice_key: object) -> bool:
        """Whether the slice changes from frame to frame. Once it rests, it is drawn again in full."""
        if slice_key != self._slice_key:
            self._slice_key, self._on_the_move = slice_key, self._rest.isActive()
            self._rest.start()
        return self._on_the_move

    def _come_to_rest(self) -> None:
        if self._on_the_move:
            self._on_the_move = False
            self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest.stop()
        self._slice_key = self._latest = None
        super().hideEvent(event)

    def _keys(self, snapshot: Snapshot, scene: Scene, marks_top: bool) -> list[tuple[Swatch, str]]:
        problem, colours = snapshot.fit.problem, theme.current()
        keys: list[tuple[Swatch, str]] = []
        if self.sketched:
            keys.append((None, tr("≈ Sketched from {few} of {n:,} samples", few=SKETCH_SAMPLES, n=problem.n)))
            running = self.controller.playback.running
            keys.append((None, tr("Pause for the exact surface.") if running else tr("Computing…")))
        if scene.best is not None:
            name = tr("overall maximum") if marks_top else tr("maximum")
            keys.append((paint_best, tr("one of many maxima") if problem.conditioned.flat.size else name))
        elif snapshot.optimum or not problem.trainable:
            keys.append((None, tr("no maximum")))
        if marks_top:
            keys.append((paint_top, tr("top of this slice")))
        if scene.gradient is not None:
            whole = snapshot.fit.batch is None
            keys.append((paint_arrow, tr("gradient’s direction") if whole else tr("gradient of all samples")))
        keys.append((theme.pen(colours.ink, 1.8), tr("path")))
        if snapshot.focus.overlay:
            keys.append((theme.pen(colours.held_out, 3.5), tr("your code")))
        if snapshot.kept:
            names = run_names((snapshot.run, *snapshot.kept))[1:]
            for run, name, colour in zip(snapshot.kept, names, colours.runs, strict=False):
                if run.latest.basis.degree == problem.basis.degree:
                    keys.append((theme.pen(colour, 1.8), name))
        return keys

    def _say_what_is_held(self, fit: Fit, scene: Scene) -> None:
        others = [
            (subscript("θ", j), value) for j, value in enumerate(fit.trained_theta.tolist()) if j not in self.pair
        ]
        parts = [tr("The height is log L minus the penalty")] * bool(fit.problem.l2)
        if others:
            named = [f"{symbol} = {shown(value)}" for symbol, value in others[:_HELD_NAMED]]
            parts.append(tr("Held as now: {values}", values=(*named, *["…"] * (len(others) > _HELD_NAMED))))
        if scene.skipped_runs:
            parts.append(tr("Runs of another degree are left out"))
        parts.append(tr("Drag to turn the hill") if self.solid.isChecked() else tr("Click or drag to set θ"))
        self.held.setText("  ·  ".join(parts))
        self.held.setToolTip(
            plain_tip("\n".join([*parts, *(f"{symbol} = {exact(value)}" for symbol, value in others)]))
        )

    def _place(self, across: float, up: float) -> None:
        theta = self.controller.workspace.fit.trained_theta.copy()
        if max(self.pair) < len(theta):
            theta[list(self.pair)] = across, up
            self._framing.chosen = True
            self.controller.edit(start=tuple(theta.tolist()))

    def _zoom(self, factor: float, about: Floats) -> None:
        self._framing.zoom(factor, about)
        self._zoomed_at = self.controller.snapshot.fit.trained_theta[list(self.pair)]
        self.redraw()

    def _pick_axes(self) -> None:
        across, up = (picker.value for picker in self.pickers)
        self.pair = (self.pair[1], self.pair[0]) if across == up else (across, up)
        self._refit()

    def _refit(self) -> None:
        self.hill.aim_afresh()
        self._framing.forget()
        self.redraw()

    def _start_afresh(self) -> None:
        self.map.drop()
        self._terms = []
        self._refit()


def _at_rest(snapshot: Snapshot) -> bool:
    """At the maximum the gradient is only rounding, and its direction means nothing."""
    return snapshot.optimum is not None and snapshot.fit.status == "converged"


def _scales(problem: Problem, pair: Pair) -> Floats:
    """The change in each θⱼ that moves a typical z by 1. Standardised, the axes are alike, so angles are true."""
    if problem.standardized:
        return np.ones(2)
    squares = np.diag(problem.xtx)[list(pair)] / problem.n
    return np.asarray(np.where(squares > 0, squares, 1.0).clip(1e-180) ** -0.5)
