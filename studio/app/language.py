"""Installs Qt's translators for the chosen language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from studio.base.paths import resource
from studio.base.text import set_translator

CONTEXT = "studio"
# Left to itself, the system may draw Chinese characters in their Japanese shapes.
_CHINESE_FONTS = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "Source Han Sans SC")


def apply_language(choice: str) -> None:
    """Takes "system" or a locale's name. English needs no file."""
    application = QCoreApplication.instance()
    assert isinstance(application, QApplication)
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.deleteLater()
    set_translator(str)
    if choice == "system":
        # The user's first language among those that the studio speaks.
        spoken = (name[:2] for name in QLocale.system().uiLanguages() if name[:2] in ("en", "zh"))
        choice = "zh_CN" if next(spoken, "en") == "zh" else "en"
    _fall_back_on(application, () if choice == "en" else _CHINESE_FONTS)
    if choice == "en":
        return
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ("qtbase", qt_folder), (CONTEXT, str(resource("translations"))):
        translator = QTranslator(application)
        if translator.load(f"{name}_{choice}", folder):
            application.installTranslator(translator)
    set_translator(lambda text: QCoreApplication.translate(CONTEXT, text))


def _fall_back_on(application: QApplication, families: tuple[str, ...]) -> None:
    font = application.font()
    wanted = [font.family(), *families]
    if font.families() != wanted:
        font.setFamilies(wanted)
        application.setFont(font)
        # Under a style sheet, widgets keep their old font until they are styled again.
        application.setStyleSheet(application.styleSheet())
