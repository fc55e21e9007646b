"""`logreg-app`: opens the window."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from logreg_app.about import DISTRIBUTION, __version__
from logreg_app.text import LANGUAGES, set_language, tr


def _no_window(cause: str) -> None:
    sentence = tr("No window can open here ({cause}); to train without one, use logreg-fit FILE.", cause=cause)
    print(sentence, file=sys.stderr, flush=True)


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog=DISTRIBUTION, description="Logistic Regression Lab")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table, or a .logreg workspace")
    parser.add_argument(
        "--lang", choices=LANGUAGES, help="the language (default: the last one picked, or the system's)"
    )
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args(arguments)
    set_language(options.lang or "en")
    if not _has_display():
        _no_window(tr("there is no display"))
        return 2

    gc.disable()  # start-up makes no garbage to speak of, and the window collects on its own clock
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"  # Qt would share out each fill, and wait for a core that the trainer has
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        _no_window(str(error))
        return 2

    warnings: list[str] = []

    def exit_rather_than_abort(kind: QtMsgType, _: object, text: str) -> None:
        warnings.append(text.strip().partition("\n")[0].rstrip("."))
        if kind == QtMsgType.QtFatalMsg:
            _no_window(warnings[0])
            os._exit(2)

    handler = qInstallMessageHandler(exit_rather_than_abort)
    application = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(handler)
    application.setApplicationName(DISTRIBUTION)
    application.setApplicationVersion(__version__)

    from logreg_app.ui.language import preferred_language, use_language
    from logreg_app.ui.window import MainWindow

    use_language(options.lang or preferred_language())
    window = MainWindow()
    window.documents.start(options.file)
    window.show()
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal ends it at once; the autosave keeps the work
    status = application.exec()
    window.controller.close()
    return status
