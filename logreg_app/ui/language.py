"""Choosing the language, for our words and for Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from logreg_app.text import LANGUAGES, set_language
from logreg_app.ui import preferences


def preferred_language() -> str:
    """The system's, until the user picks one."""
    spoken = [preferences.read("language"), *(name[:2] for name in QLocale.system().uiLanguages())]
    return next((code for code in spoken if code in LANGUAGES), "en")


def use_language(code: str) -> None:
    set_language(code)
    application = QCoreApplication.instance()
    assert application
    translator = application.findChild(QTranslator, "qtbase")
    if code == "zh" and translator is None:
        translator = QTranslator(application)
        translator.setObjectName("qtbase")
        translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    if translator:
        application.removeTranslator(translator)
        if code == "zh":
            application.installTranslator(translator)
