"""Installs Qt's translators for the chosen language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from studio.common.paths import resource
from studio.common.text import set_translator

CONTEXT = "studio"


def apply_language(choice: str) -> None:
    """Takes "system" or a locale's name. English needs no file."""
    application = QCoreApplication.instance()
    assert application is not None
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.deleteLater()
    set_translator(str)
    if choice == "system":
        # The user's first language among those that the studio speaks.
        spoken = (name[:2] for name in QLocale.system().uiLanguages() if name[:2] in ("en", "zh"))
        choice = "zh_CN" if next(spoken, "en") == "zh" else "en"
    if choice == "en":
        return
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ("qtbase", qt_folder), (CONTEXT, str(resource("translations"))):
        translator = QTranslator(application)
        if translator.load(f"{name}_{choice}", folder):
            application.installTranslator(translator)
    set_translator(lambda text: QCoreApplication.translate(CONTEXT, text))
