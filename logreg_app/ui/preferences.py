"""What is remembered between launches, in an INI file where QStandardPaths says."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def _store() -> QSettings:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    return QSettings(str(Path(folder) / "preferences.ini"), QSettings.Format.IniFormat)


def read(key: str) -> str:
    """An empty string where nothing is remembered."""
    value = _store().value(key)
    return value if isinstance(value, str) else ""


def write(key: str, value: str) -> None:
    _store().setValue(key, value)
