"""The terminal: complaints, progress, typed arguments, and what differs between systems."""

import errno
import io
import os
import re
import shlex
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Never, TextIO

from studio.base.jobs import Job, Steps

if TYPE_CHECKING:
    from tqdm import tqdm

PROGRAM = "puzzle-studio"
DONE, UNMET, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
_WINDOWS = sys.platform == "win32"


def one_line(text: str) -> str:
    """Keeps a file's text from moving a terminal's cursor or breaking the line."""
    return "".join(character if character.isprintable() else " " for character in text)


def complain(message: str) -> None:
    if sys.stderr is not None:
        try:
            print(f"{PROGRAM}: {one_line(message)}", file=sys.stderr)
        except OSError:
            discard(sys.stderr)


class Progress:
    """A bar that shows on a terminal only, and is gone when the work ends."""

    def __init__(self, total: int, unit: str) -> None:
        self._bar: tqdm[Never] | None = None
        self.shown = sys.stderr is not None and sys.stderr.isatty()
        if self.shown:
            import tqdm as bars

            self._bar = bars.tqdm(total=total, unit=unit, leave=False, miniters=0)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def say(self, status: str) -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(status, refresh=False)
            self._bar.update(0)

    def job(self) -> Job:
        """Makes a job whose steps move the bar."""
        return Job(self._follow if self.shown else None)

    def _follow(self, steps: object) -> None:
        if self._bar is not None and isinstance(steps, Steps):
            self._bar.total = steps.total
            self._bar.update(steps.done - self._bar.n)

    def aside(self) -> AbstractContextManager[object]:
        """Keeps the lines that are printed inside from running into the bar."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode()


def prepare_streams() -> None:
    """Sets UTF-8 on Windows, whose code pages lack most of the world's letters."""
    encoding = "utf-8" if _WINDOWS and not os.environ.get("PYTHONIOENCODING") else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def reader_left(error: OSError) -> bool:
    """Tells whether the pipe was closed, which Windows calls an invalid argument."""
    unnamed = _WINDOWS and error.errno == errno.EINVAL and error.filename is None
    return unnamed or isinstance(error, BrokenPipeError)


def discard(stream: TextIO | None) -> None:
    """Closes off a failed stream, which Python would flush on exit and change the status."""
    if stream is not None:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def shell_quoted(argument: str) -> str:
    """Quotes an argument as the user must type it. Windows' cmd knows no single quotes."""
    text = shlex.quote(argument)
    return '"{}"'.format(argument.replace('"', '""')) if _WINDOWS and text != argument else text


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not re.fullmatch(r"\d{1,40}", text) or int(text) < least:
            raise ArgumentTypeError(f"expected a whole number from {least} up, not {text!r}")
        return int(text)

    return whole_number
