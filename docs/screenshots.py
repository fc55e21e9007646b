"""Redraws the manual's pictures from the real window: python -m docs.screenshots"""

import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from logreg_app import text
from tests.ui.driver import Lab

IMAGES = Path(__file__).parent / "images"


def shoot_all(language):
    lab = Lab()
    if language != text.language():
        lab.do("switchLanguage")

    def shoot(name, widget=lab.window):
        lab.controller.say(None)
        lab.settle()
        widget.grab().save(str(IMAGES / f"{name}-{language}.png"))

    lab.do("stepForward", 40)
    lab.do("stepBack", 33)
    shoot("window")
    lab.tab("chain_rule")
    shoot("chain-rule", lab.stage.tabs)

    lab.do("example_clouds")
    lab.controller.edit(method="newton")
    lab.do("stepForward", 6)
    lab.do("keepRun")
    lab.controller.edit(method="sgd", batch_size=4, start="zeros")
    lab.do("stepForward", 120)
    lab.tab("surface")
    lab.do("darkTheme")
    lab.do("presentation")
    lab.window.showNormal()
    lab.window.resize(1366, 768)
    shoot("presentation")
    lab.do("darkTheme")  # or the next window would remember it
    lab.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        application = QApplication([])
        for language in text.LANGUAGES:
            shoot_all(language)
