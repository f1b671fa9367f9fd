"""What goes into a bundle: all of the studio, and of the rest only what it needs."""

import re
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.depend.bindepend import get_imports

from studio.base.kernels.loader import STUDIO, all_kernels

# PyInstaller's: a file's name in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

COMPILERS = {"numba", "llvmlite"}
# What imports these can do without them. Several would bring a library of the system's along.
SPARE_MODULES = (
    "ssl _ssl _hashlib _bz2 _lzma _uuid readline curses _curses tkinter PySide6.QtNetwork"
)
# Only Qt's plugins for a desktop, for pictures and for typing Chinese.
PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland[\w-]*|offscreen|windows)\.|styles/|iconengines/"
    r"|imageformats/(lib)?q(svg|jpeg|gif|ico|webp|tiff)\.|platformthemes/libqxdgdesktopportal"
    r"|platforminputcontexts/lib(compose|ibus)|wayland-(decoration-client/|shell-integration/libxdg)"
)
# A Linux desktop has its own fonts, drivers and C++ library, which go badly with older copies of
# their libraries. These are the ones that it may lack.
SYSTEM_LIBRARIES = re.compile(
    r"lib(python|sqlite3|ffi|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb))"
)
# Windows 10 and later use their own.
WINDOWS_RUNTIME = re.compile(r"api-ms-win-|ucrtbase", re.IGNORECASE)


def own_modules() -> list[str]:
    """Many are imported by name, where PyInstaller cannot see it."""
    paths = (path.relative_to(STUDIO.parent).with_suffix("") for path in STUDIO.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def own_files() -> list[tuple[str, str]]:
    """With the kernels' sources, by which the studio knows its libraries to be the right ones."""
    files = {path for path in STUDIO.rglob("*.*") if path.suffix not in (".py", ".pyc")}
    files.update(path for kernel in all_kernels() for path in kernel.sources)
    files.update(STUDIO.parent.glob("*.dist-info/METADATA"))
    return [(str(path), str(path.parent.relative_to(STUDIO.parent))) for path in sorted(files)]


def unwanted_modules() -> list[str]:
    """NumPy and tqdm import many packages if these happen to be installed."""
    needed = _with_requirements("puzzle-studio")
    return SPARE_MODULES.split() + [
        module
        for module, owners in metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners)) and module.isidentifier()
        if module not in sys.stdlib_module_names
    ]


def _with_requirements(name: str) -> set[str]:
    names = {canonicalize_name(name)}
    for each in map(Requirement, metadata.requires(name) or ()):
        if each.name not in COMPILERS and (not each.marker or each.marker.evaluate({"extra": ""})):
            names |= _with_requirements(each.name)
    return names


def trimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Keeps what is loaded by name, and the libraries that this needs."""
    binaries = [entry for entry in binaries if not _is_left_to_the_system(entry)]
    kept = [entry for entry in binaries if _is_loaded_by_name(entry)]
    for _, source, _ in kept:
        needs = {Path(name).name.lower() for name, _ in get_imports(source)}
        kept += [e for e in binaries if Path(e[0]).name.lower() in needs and e not in kept]
    targets = {name for name, _, _ in kept}
    return kept, [
        (name, source, kind)
        for name, source, kind in datas
        if kind != "SYMLINK" or source in targets
        if not re.search(r"PySide6.*translations.(?!qtbase_zh_CN)", name)
    ]


def _is_left_to_the_system(entry: Entry) -> bool:
    name, source, kind = entry
    if sys.platform == "win32":
        return bool(WINDOWS_RUNTIME.match(Path(name).name))
    from_system = kind == "BINARY" and "/" not in name and source.startswith(("/lib", "/usr/lib"))
    return from_system and not SYSTEM_LIBRARIES.match(name)


def _is_loaded_by_name(entry: Entry) -> bool:
    name = Path(entry[0]).as_posix()
    if "/plugins/" in name:
        return bool(PLUGINS.match(name.partition("/plugins/")[2]))
    return entry[2] == "EXTENSION" or bool(re.match(r"studio/|(lib)?python3", name))
