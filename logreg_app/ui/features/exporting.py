"""The Export menu. Each export gives the iteration on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from logreg_app.core.errors import InputError
from logreg_app.core.fit import Fit
from logreg_app.files.atomic import write_bytes
from logreg_app.files.parameters import parameters_json
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import Text, msg, tr
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.features.writing import announce_saved, file_stem, write_file
from logreg_app.ui.stage import Stage
from logreg_app.ui.tabs import TABS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from logreg_app.ui.pictures.report import Findings

_KINDS = {
    ".json": msg("JSON documents"),
    ".csv": msg("CSV tables"),
    ".tex": msg("LaTeX formulas"),
    ".py": msg("Python scripts"),
    ".png": msg("PNG pictures"),
    ".svg": msg("SVG drawings"),
    ".gif": msg("GIF animations"),
    ".pdf": msg("PDF documents"),
}
_PLOTS = {
    "Canvas": msg("The samples and the boundary"),
    "Likelihood": msg("The log-likelihood plot"),
    "Tab": msg("The tab in front"),
}
# These show nothing that an open question hides.
_DISCREET = ("exportSamples", "exportCanvas", "copyCanvas")
_QUICK_SOLVE = 1_000_000  # rows × terms² whose exact fit takes a few hundredths of a second


class Exporting(QObject):
    def __init__(self, controller: Controller, commands: Commands, stage: Stage) -> None:
        super().__init__(commands.window)
        self._controller, self._stage, self._window = controller, stage, commands.window
        add, separate = partial(commands.add, "export"), partial(commands.separate, "export")
        before = set(controller.actions)
        add("exportReport", msg("Report to hand in (PDF)…"), self._report, ["Ctrl+P"])
        separate()
        add("copyParameters", msg("Copy parameters"), self._copy_parameters, ["Ctrl+Shift+C"])
        add("copyFormula", msg("Copy the formula as LaTeX"), self._copy_formula)
        separate()
        add("exportJson", msg("Parameters (JSON)…"), partial(self._fit, msg("parameters"), ".json"))
        add("exportCsv", msg("Parameters (CSV)…"), partial(self._fit, msg("parameters"), ".csv"))
        add("exportFormula", msg("Formula (LaTeX)…"), partial(self._fit, msg("formula"), ".tex"))
        add("exportScript", msg("NumPy script (Python)…"), partial(self._fit, msg("script"), ".py"))
        add("exportHistory", msg("History of the run (CSV)…"), self._history)
        add("exportSamples", msg("Samples (CSV)…"), self._samples)
        separate()
        commands.submenu("export", "savePicture", msg("Save a picture (PNG or SVG) of"))
        commands.submenu("export", "copyPicture", msg("Copy a picture of"))
        for plot, words in _PLOTS.items():
            commands.add("savePicture", f"export{plot}", words, partial(self._save_picture, plot))
            commands.add("copyPicture", f"copy{plot}", words, partial(self._copy_picture, plot))
        add("exportAnimation", msg("Animation of the run (GIF)…"), self._animation)
        self._telling = [controller.actions[name] for name in set(controller.actions) - before - set(_DISCREET)]
        controller.frame.connect(self._enable)

    def _enable(self) -> None:
        for action in self._telling:
            action.setEnabled(not self._controller.focus.concealed)

    def _on_screen(self) -> Snapshot:
        """A snapshot that further steps do not change, so that another thread can read it."""
        snapshot = self._controller.flush()
        fit = replace(snapshot.fit, history=snapshot.fit.history.through(snapshot.fit.history.last))
        return replace(snapshot, fit=fit, run=snapshot.run.through(snapshot.last))

    def _ask(self, what: object, *extensions: str) -> Path | None:
        from logreg_app.ui.dialogs.files import ask_save

        if self._controller.playback.running:  # or the iteration would be long gone when the file has its name
            self._controller.playback.pause()
        name = f"{file_stem(self._controller.workspace)}-{what}".replace(" ", "-") + extensions[0]
        kinds = ";;".join(f"{_KINDS[extension]} (*{extension})" for extension in extensions)
        return ask_save(self._window, tr("Export"), name, kinds)

    # Text

    def _copy_parameters(self) -> None:
        fit = self._on_screen().fit
        problem = fit.problem
        quick = problem.known_optimum is not None or problem.n * problem.basis.size**2 <= _QUICK_SOLVE
        self._copy(fit, parameters_json, quick)

    def _copy_formula(self) -> None:
        from logreg_app.files.exports import latex_formula

        fit = self._on_screen().fit
        self._copy(fit, latex_formula, fit.problem.n * fit.problem.basis.size <= _QUICK_SOLVE)

    def _copy(self, fit: Fit, spell: Callable[[Fit], str], quick: bool) -> None:
        def put(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._controller.say(msg("Copied, as of iteration {iteration:,}.", iteration=fit.iteration))

        tasks = self._controller.tasks
        if not quick:
            tasks.run("copy", partial(spell, fit), put, msg("Getting it ready to copy…"))
            return
        tasks.cancel("copy")
        self._unless_refused(lambda: put(spell(fit)))

    def _unless_refused(self, do: Callable[[], object]) -> None:
        try:
            do()
        except InputError as error:
            self._controller.refuse(error.message)

    def _fit(self, what: Text, extension: str) -> None:
        from logreg_app.files.exports import WRITERS

        if path := self._ask(what, extension):
            write_file(self._controller, path, partial(WRITERS[extension], path, self._on_screen().fit))

    def _history(self) -> None:
        from logreg_app.files.exports import write_history

        if path := self._ask(tr("history"), ".csv"):
            histories = [segment.history for segment in self._on_screen().run.segments]
            write_file(self._controller, path, partial(write_history, path, histories))

    def _samples(self) -> None:
        from logreg_app.files.exports import write_samples

        if path := self._ask(tr("samples"), ".csv"):
            write_file(self._controller, path, partial(write_samples, path, self._on_screen().fit.dataset))

    # Pictures

    def _shown(self, plot: str) -> "tuple[QWidget, Text] | None":
        """The widget and its name, or None after saying that it is out of sight."""
        stage = self._stage
        self._controller.flush()
        if plot == "Tab":
            name = stage.tabs.current_name
            found: tuple[QWidget, Text] = stage.tabs.panel(name), TABS[name][1]
        else:
            region = stage.canvas if plot == "Canvas" else stage.likelihood
            found = region, region.title
        if found[0].isVisible():
            return found
        self._controller.say(msg("A picture is taken of what is on screen, and “{name}” is hidden now.", name=found[1]))
        return None

    def _copy_picture(self, plot: str) -> None:
        from logreg_app.ui.pictures.stills import image_of

        if found := self._shown(plot):
            QGuiApplication.clipboard().setImage(image_of(found[0]))
            self._controller.say(msg("Copied a picture of “{name}”.", name=found[1]))

    def _save_picture(self, plot: str) -> None:
        from logreg_app.ui.pictures.stills import image_of, png_bytes, svg_of

        if not ((found := self._shown(plot)) and (path := self._ask(str(found[1]).lower(), ".png", ".svg"))):
            return
        widget, name = found
        if path.suffix.lower() == ".svg":
            write_file(self._controller, path, partial(write_bytes, path, svg_of(widget, str(name))))
        else:
            image = image_of(widget)
            write_file(self._controller, path, lambda: write_bytes(path, png_bytes(image)))

    def _animation(self) -> None:
        from logreg_app.ui.pictures.animation import Animation

        if not self._controller.workspace.run.last:
            self._controller.say(msg("There is nothing to animate yet. Press Step or Run first."))
        elif path := self._ask(tr("run"), ".gif"):
            write_file(self._controller, path, partial(Animation(self._stage, self._on_screen()).write, path))

    def _report(self) -> None:
        from logreg_app.ui.pictures.report import gather, write_report

        def write(path: Path, findings: "Findings") -> None:
            write_report(path, findings, self._stage)
            announce_saved(self._controller, path)

        if path := self._ask(tr("report"), ".pdf"):
            self._controller.tasks.run(
                path,
                partial(gather, self._on_screen()),
                lambda findings: self._unless_refused(partial(write, path, findings)),
                msg("Saving “{name}”…", name=path.name),
            )
