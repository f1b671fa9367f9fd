"""Applies a theme to the whole application, and colors the icons to match."""

from functools import cache
from inspect import getmembers
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from studio.base.paths import resource
from studio.ui.painting.theme import DARK, Theme

ICON_SIZE = 20
_Role = QPalette.ColorRole
_current: Theme | None = None


def theme() -> Theme:
    """Returns the theme. Widgets may keep it, as the window builds them anew when it changes."""
    return _current or DARK


def apply_theme(choice: str, classic: bool = False) -> bool:
    """Takes "light", "dark" or "system", and tells whether the look has changed."""
    global _current
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = Theme(choice == "dark" or (choice == "system" and system_is_dark), classic)
    if chosen == _current:
        return False
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if _current is None:
        application.setStyle("Fusion")
    _current = chosen
    application.setPalette(_palette(chosen))
    icons = resource("icons", "dark" if chosen.dark else "light").as_posix()
    sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.safe_substitute(dict(getmembers(chosen)), icons=icons))
    return True


def icon(name: str, color: str | None = None) -> QIcon:
    """Loads an icon of resources/icons, in the theme's text color unless another is given."""
    return _icon(name, color or theme().text, theme())


@cache
def _icon(name: str, color: str, look: Theme) -> QIcon:
    source = resource("icons", f"{name}.svg").read_text(encoding="utf-8")
    result = QIcon()
    for mode, state, ink in (
        (QIcon.Mode.Normal, QIcon.State.Off, color),
        (QIcon.Mode.Normal, QIcon.State.On, look.on_accent),
        (QIcon.Mode.Disabled, QIcon.State.Off, look.bar),
    ):
        renderer = QSvgRenderer(QByteArray(source.replace("currentColor", ink).encode()))
        for scale in 1, 1.5, 2, 3:
            pixmap = QPixmap(int(ICON_SIZE * scale), int(ICON_SIZE * scale))
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            result.addPixmap(pixmap, mode, state)
    return result


def _palette(look: Theme) -> QPalette:
    palette = QPalette(QColor(look.control), QColor(look.panel))
    for roles, color in (
        ((_Role.Base, _Role.AlternateBase), look.panel),
        ((_Role.Text, _Role.WindowText, _Role.ButtonText), look.text),
        ((_Role.Highlight, _Role.Link, _Role.LinkVisited, _Role.Accent), look.accent),
        ((_Role.HighlightedText,), look.on_accent),
        ((_Role.PlaceholderText,), look.muted),
    ):
        for role in roles:
            palette.setColor(role, QColor(color))
    for role in _Role.Text, _Role.WindowText, _Role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(look.bar))
    return palette
