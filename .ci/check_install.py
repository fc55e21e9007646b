"""Installs the project in a new environment outside the checkout, and uses both commands there.

    python .ci/check_install.py [SOURCE]

Without SOURCE, which may be anything that pip installs, it builds a wheel and installs that.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_MEGABYTES = 400

# Starts the installed window command, opens every tab, example and lesson in Chinese, and prints what it saw.
TOUR = """
import json, sys
from importlib.metadata import entry_points
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import QApplication, QMainWindow
from logreg_app.about import RESOURCES

def tour():
    try:
        window = next(widget for widget in app.topLevelWidgets() if isinstance(widget, QMainWindow))
        for action in window.findChildren(QAction):
            if action.objectName().startswith(("show_", "example_", "lesson")):
                action.trigger()
                app.processEvents()
        files = sorted(path.relative_to(RESOURCES).as_posix() for path in RESOURCES.rglob("*") if path.is_file())
        print(json.dumps({"title": window.windowTitle(), "fonts": QFontDatabase.families(), "files": files}))
    finally:
        app.exit()

app = QApplication([])
QTimer.singleShot(0, tour)
sys.exit(entry_points(group="gui_scripts")["logreg-app"].load()(["--lang", "zh"]))
"""


def main(source: str | None) -> None:
    with tempfile.TemporaryDirectory(suffix="-学生") as scratch:
        home = Path(scratch)
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch)
        environment = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}

        def use(*command: object) -> str:
            done = subprocess.run(list(map(str, command)), cwd=home, env=environment, capture_output=True, timeout=300)
            errors = done.stderr.decode(errors="replace")
            assert done.returncode == 0 and "Traceback" not in errors, errors
            return done.stdout.decode()

        venv.create(home / "env", with_pip=True)
        scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        pip = [scripts / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        if source is None:
            subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", home, ROOT], check=True)
        empty = _megabytes(home / "env")
        subprocess.run([*pip, "install", source or next(home.glob("*.whl"))], check=True)
        size = _megabytes(home / "env") - empty

        (home / "成绩.csv").write_text("小时,通过\n1,否\n2,是\n3,否\n4,是\n5,是\n", encoding="utf-8")
        document = json.loads(use(scripts / "logreg-fit", "成绩.csv"))
        assert (document["status"], document["classes"]) == ("converged", ["否", "是"]), document
        assert use(scripts / "logreg-app", "--version").strip()
        seen = json.loads(use(scripts / "python", "-c", TOUR))
        resources = ROOT / "resources" / "logreg_app"
        assert seen["files"] == sorted(p.relative_to(resources).as_posix() for p in resources.rglob("*") if p.is_file())
        assert "逻辑回归实验室" in seen["title"] and "Lab Sans SC" in seen["fonts"], seen
        assert size <= MOST_MEGABYTES, f"{size:.0f} MB installed"
        print(f"Both commands work when installed, in {size:.0f} MB.")


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file() and not path.is_symlink()) / 1e6


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
