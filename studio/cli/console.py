"""Standard error: complaints, warnings and, on a terminal, progress."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Never

from studio.base.jobs import Job, Steps
from studio.cli.streams import discard

if TYPE_CHECKING:
    from tqdm import tqdm

PROGRAM = "puzzle-studio"
DONE, UNMET, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def one_line(text: str) -> str:
    """Text from a file must not move a terminal's cursor or break the line."""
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
        if sys.stderr is not None and sys.stderr.isatty():
            import tqdm as bars

            self._bar = bars.tqdm(total=total, unit=unit, leave=False, miniters=0)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    @property
    def shown(self) -> bool:
        return self._bar is not None

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def say(self, status: str) -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(status, refresh=False)
            self._bar.update(0)

    def job(self) -> Job:
        """A job whose steps move the bar."""
        return Job(self._follow if self.shown else None)

    def _follow(self, steps: object) -> None:
        if self._bar is not None and isinstance(steps, Steps):
            self._bar.total = steps.total
            self._bar.update(steps.done - self._bar.n)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Lines printed inside do not run into the bar."""
        if self._bar is not None:
            self._bar.clear()
        yield
        if self._bar is not None:
            self._bar.refresh()
