"""The Training menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication

from logreg_app.state.comparison import RATE_FACTORS, runs_at_three_rates
from logreg_app.state.run import Run
from logreg_app.state.snapshot import Phase
from logreg_app.text import msg
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import NumberField
from logreg_app.ui.playback import SPEED_NAMES


class Training(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller = controller
        add = partial(commands.add, "training")
        add("stepForward", msg("Step"), partial(_after_typing, controller.step), ["Right", "PgDown"])
        add("stepBack", msg("Back"), partial(_after_typing, controller.back), ["Left", "PgUp"])
        add("runPause", msg("Run or pause"), controller.run_or_pause, ["Space"]).setAutoRepeat(False)
        add("reset", msg("Reset"), controller.reset, ["Home"], hint=msg("Back to iteration 0, keeping the samples."))
        add("seekEnd", msg("Go to the end"), lambda: controller.seek(controller.workspace.run.last), ["End"])
        hint = msg("Step then goes through four phases: predict, residual, sum, update.")
        add("slowStep", msg("One step, slowly"), self._toggle_slow, ["S"], checkable=True, hint=hint)
        commands.submenu("training", "speed", msg("Speed"))
        speeds = QActionGroup(self)
        for speed, words in SPEED_NAMES.items():
            commands.add(
                "speed", _speed_action(speed), words, partial(controller.playback.set_speed, speed), group=speeds
            )
        commands.separate("training")
        add("jumpToMaximum", msg("Jump to the maximum"), self._jump, ["M"], hint=msg("Carries on by Newton’s method."))
        add("keepRun", msg("Keep this run to compare"), self._keep, ["K"])
        add("compareRates", msg("Compare η/10, η and 10η"), self._compare_rates)
        controller.opened.connect(self._give_up_rates)
        controller.frame.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        controller, actions = self._controller, self._controller.actions
        fit, free = controller.workspace.fit, not controller.focus.concealed
        actions[_speed_action(controller.playback.speed)].setChecked(True)
        actions["slowStep"].setChecked(controller.focus.phase is not None)
        for name in ("stepForward", "stepBack", "runPause", "reset", "seekEnd", "slowStep"):
            actions[name].setEnabled(free)
        for name in ("jumpToMaximum", "keepRun"):
            actions[name].setEnabled(free and fit.problem.trainable)
        actions["compareRates"].setEnabled(free and fit.problem.trainable and fit.settings.method != "newton")

    def _toggle_slow(self) -> None:
        slow = self._controller.focus.phase is None
        self._controller.look_at(phase=Phase.PREDICT if slow else None)
        if slow:
            self._controller.playback.pause()

    def _jump(self) -> None:
        controller = self._controller
        problem = controller.workspace.fit.problem

        def climb(kind: str) -> None:
            if controller.workspace.fit.problem is not problem:
                return
            if kind != "maximum":
                remedy = next(found.remedy for found in controller.workspace.fit.diagnoses if found.code == kind)
                controller.say(
                    msg("These samples have no maximum to jump to: θ would grow without end."), remedy, "notice"
                )
            elif controller.workspace.fit.status != "converged" and controller.edit(method="newton"):
                controller.playback.rush()

        controller.tasks.run("jump", lambda: problem.optimum.kind, climb, msg("Looking for the maximum…"))

    def _keep(self) -> None:
        workspace = self._controller.workspace
        if self._controller.change(lambda: workspace.keep(workspace.run.through(workspace.cursor))):
            self._controller.say(msg("Kept. Now change a setting, press Reset, and run again beside it."))
            self._controller.tab_wanted.emit("compare")

    def _compare_rates(self) -> None:
        controller, workspace = self._controller, self._controller.workspace
        fit = workspace.fit

        def keep(runs: list[Run]) -> None:
            if workspace.dataset.features == fit.dataset.features:
                controller.change(lambda: workspace.keep(*runs))
                controller.tab_wanted.emit("compare")

        if controller.change(lambda: workspace.check_room(len(RATE_FACTORS))):
            controller.tasks.run("rates", lambda: runs_at_three_rates(fit), keep, msg("Training three runs…"))

    def _give_up_rates(self) -> None:
        self._controller.tasks.cancel("rates")


def _after_typing(move: Callable[[], None]) -> None:
    """PageDown and PageUp work from inside a field, and the step must use the number that it shows."""
    if isinstance(field := QApplication.focusWidget(), NumberField):
        field.finish()
    move()


def _speed_action(speed: int | None) -> str:
    return "fullSpeed" if speed is None else f"speed{speed}"
