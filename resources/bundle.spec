# PyInstaller's recipe for `make bundle`: one folder that holds both commands, for students without Python.
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtGui import QImage

ROOT = Path(SPECPATH).parent
RESOURCES = ROOT / "resources" / "logreg_app"
WORK = Path(workpath)
WORK.mkdir(parents=True, exist_ok=True)

icon = WORK / "icon.png"
QImage(str(RESOURCES / "style" / "icon.svg")).save(str(icon))
command = WORK / "logreg_fit.py"
command.write_text("from logreg_app.cli import main\n\nraise SystemExit(main())\n")

# The development environment has these, and optional imports would drag them in.
UNWANTED = "pandas scipy sklearn statsmodels matplotlib mpmath openpyxl pytest hypothesis mypy tkinter setuptools".split()


def program(script, name, console, hidden=()):
    found = Analysis(
        [str(script)],
        pathex=[str(ROOT)],
        datas=[(str(RESOURCES), "resources/logreg_app")],
        hiddenimports=list(hidden),
        excludes=UNWANTED,
    )
    executable = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon))
    return executable, found.binaries, found.datas


COLLECT(
    # The tabs are imported by name, when they are first shown.
    *program(ROOT / "main.py", "logreg-app", console=False, hidden=collect_submodules("logreg_app")),
    *program(command, "logreg-fit", console=True),
    name="logreg-app",
)
