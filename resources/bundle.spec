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
window = WORK / "logreg_window.py"
window.write_text(
    """import runpy, sys
from logreg_app.ui.app import main

if sys.argv[1:3] == ["-P", "-m"]:  # the trainer starts its second process as it would start Python
    runpy.run_module(sys.argv[3], run_name="__main__")
else:
    sys.exit(main())
"""
)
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
    *program(window, "logreg-app", console=False, hidden=collect_submodules("logreg_app")),
    *program(command, "logreg-fit", console=True),
    name="logreg-app",
)
