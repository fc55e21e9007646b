"""Colours, type and the style sheet, in light and dark and at two sizes."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPalette, QPen
from PySide6.QtWidgets import QApplication

from logreg_app.about import RESOURCES

FAMILIES = ["Lab Sans", "Lab Symbols", "Lab Sans SC"]
SAME_WIDTH = str.maketrans("123456789", "0" * 9)
PRESENTATION_SCALE = 1.25


@dataclass(frozen=True)
class Theme:
    page: str
    card: str
    border: str
    grid: str
    ink: str
    muted: str
    faint: str
    accent: str  # log L and its gradient
    accent_soft: str
    on_accent: str
    rate: str  # η
    penalty: str  # λ
    held_out: str
    highlight: str  # behind the part of a formula or table in focus
    notice: str
    good: str
    bad: str
    bad_soft: str
    classes: tuple[str, str]  # Okabe and Ito's vermilion and blue, which every kind of colour vision tells apart
    runs: tuple[str, ...]  # the first are the least like the other curves of log L's plot
    dark: bool = False
    scale: float = 1.0


LIGHT = Theme(
    page="#f1f2f6",
    card="#ffffff",
    border="#d9dce5",
    grid="#eceef3",
    ink="#1c2230",
    muted="#596275",
    faint="#9aa1b0",
    accent="#4f46e5",
    accent_soft="#e7e8fd",
    on_accent="#ffffff",
    rate="#0f766e",
    penalty="#a21caf",
    held_out="#b45309",
    highlight="#fdeeb3",
    notice="#fff5d9",
    good="#15803d",
    bad="#b91c1c",
    bad_soft="#fde5e3",
    classes=("#d55e00", "#0072b2"),
    runs=("#009e73", "#3d9fd6", "#8c564b", "#6b7280", "#cc5fa0", "#c98a00"),
)
DARK = Theme(
    page="#14161d",
    card="#1e212b",
    border="#383d4d",
    grid="#292d39",
    ink="#e8eaf1",
    muted="#a6adbe",
    faint="#6b7285",
    accent="#a09bff",
    accent_soft="#32325c",
    on_accent="#14161d",
    rate="#4fd6c4",
    penalty="#ee9bf7",
    held_out="#f5b84d",
    highlight="#433a14",
    notice="#3a331b",
    good="#63d98d",
    bad="#ff9188",
    bad_soft="#472426",
    classes=("#ff9147", "#56b4e9"),
    runs=("#34d3a4", "#8fd0f5", "#c99a8c", "#aab1c0", "#e79cc7", "#f0e442"),
    dark=True,
)
_current = LIGHT


def current() -> Theme:
    return _current


def px(size: float) -> int:
    """A length in pixels, which grows in presentation mode."""
    return round(size * _current.scale)


def font(size: float = 14, bold: bool = False) -> QFont:
    return _font(px(size), bold)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    result = QFont(FAMILIES)
    result.setPixelSize(pixels)
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def advance(text: str, size: float = 14, bold: bool = False) -> float:
    """The width of a text. Digits are all one width, so a number that changes is measured only once."""
    return _advance(text.translate(SAME_WIDTH), px(size), bold)


@lru_cache(maxsize=1024)
def _advance(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(_font(pixels, bold)).horizontalAdvance(text)


def tint(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def blend(colour: str, share: float) -> QColor:
    """That share of a colour over the card. It is opaque, so lines that overlap do not darken."""
    return _blend(colour, share, _current.card)


@lru_cache(maxsize=512)
def _blend(colour: str, share: float, card: str) -> QColor:
    over, under = QColor(colour), QColor(card)
    pairs = (over.red(), under.red()), (over.green(), under.green()), (over.blue(), under.blue())
    red, green, blue = (round(share * top + (1 - share) * bottom) for top, bottom in pairs)
    return QColor(red, green, blue)


def pen(colour: str | QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """Lines are heavier in presentation mode."""
    return QPen(QColor(colour), width * _current.scale**2, style)


@cache
def _load_fonts() -> None:
    for path in sorted((RESOURCES / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(path))


def apply(dark: bool = False, presenting: bool = False) -> None:
    """Sets the look of the whole application. Widgets that paint themselves need `widgets.restyle` after it."""
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    chosen = replace(DARK if dark else LIGHT, scale=PRESENTATION_SCALE if presenting else 1.0)
    if chosen == _current and application.styleSheet():
        return
    _current = chosen
    if not application.styleSheet():
        _load_fonts()
        application.setStyle("Fusion")
    application.setStyleSheet("")  # Qt replaces a sheet in place far more slowly than it sets a first one
    application.setFont(font())
    application.setPalette(_palette(chosen))
    application.setStyleSheet(_style_sheet(chosen))


def _palette(theme: Theme) -> QPalette:
    # Spelled out, because Qt's own colour schemes have no effect on X11.
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.page))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText), theme.ink),
        ((role.Base, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.page),
        ((role.Highlight,), theme.accent_soft),
        ((role.Link, role.Accent), theme.accent),
        ((role.PlaceholderText,), theme.faint),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


def _style_sheet(theme: Theme) -> str:
    from string import Template

    sizes = {f"px{size}": f"{px(size)}px" for size in range(1, 31)}
    pictures = {"pictures": (RESOURCES / "style").as_posix(), "mode": "dark" if theme.dark else "light"}
    template = Template((RESOURCES / "style" / "style.qss").read_text(encoding="utf-8"))
    return template.substitute(vars(theme), **sizes, **pictures)
