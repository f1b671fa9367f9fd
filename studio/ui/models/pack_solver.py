"""Solves and rates the levels of a pack, of either game."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from studio.base.errors import UnmetError
from studio.base.jobs import Job, Steps, Stopped
from studio.base.parallel import solve_each
from studio.base.text import tr
from studio.board.kind import all_kinds
from studio.files.publishing.titles import named_levels
from studio.ui.models.document import Document, Level
from studio.ui.task import Task

# One hard board must not hold up the rest; it keeps its bounds.
_SECONDS_PER_BOARD = 20.0
# The stored solutions of a pack this small are all proven again as soon as it opens.
_SMALL_PACK = 60
_SECONDS_TO_CONFIRM, _SECONDS_TO_RATE = 1.0, 5.0


def _study(level: Level, *, thorough: bool, job: Job, time_limit: float, **terms: Any) -> Level:
    """Works on a copy of the level. Flood-it's difficulty is costly, so only if `thorough`."""
    with suppress(UnmetError):
        if _unproven(level):
            level.result = level.kind.solve(
                level.puzzle, level.result, job=job, time_limit=time_limit, **terms
            )
    with suppress(Stopped):
        if _unrated(level, thorough or level.result is None):
            level.rate(level.kind.rate(level.puzzle, max(time_limit, _SECONDS_TO_RATE), job))
    return level


class PackSolver(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._found: deque[tuple[Level, Level]] = deque()
        # Set if the user has asked for the solving, and called when that ends or is stopped.
        self._report: Callable[[], object] | None = None
        self.solving: Task[Steps] = Task(self, self._end, self.collect)
        # For the levels in view. It shows no progress.
        self._previewing: Task[Steps] = Task(self, self.collect, self.collect)
        self._in_view: list[Level] = []

    @classmethod
    def of(cls, document: Document) -> "PackSolver":
        return document.findChild(cls) or cls(document)

    def start(self, report: Callable[[], object]) -> None:
        """Solves all levels. The user waits for what it finds, so that counts as unsaved work."""
        self._start(self._document.levels, _SECONDS_PER_BOARD, report)

    def confirm_pars(self) -> None:
        levels = self._document.levels
        if 1 < len(levels) <= _SMALL_PACK and any(level.best_known is not None for level in levels):
            saved = (level for level in levels if not level.kind.has_secrets)
            self._start(saved, _SECONDS_TO_CONFIRM)

    def glance_at(self, levels: Iterable[Level], thorough: bool = False) -> None:
        """Finds what no file holds, for these levels in place of the last ones."""
        todo = [level for level in levels if _unseen(level, thorough)]
        if not todo:
            self._previewing.cancel()
        elif not (self._previewing.busy and set(todo) <= set(self._in_view)):
            self._in_view = todo
            self._previewing.start(self._work(todo, _SECONDS_TO_CONFIRM, thorough, jobs=1))

    def rating_job(self, thorough: bool) -> Callable[[Job], Steps] | None:
        """Returns the work that a sort still needs, if any. Call `collect` after it."""
        todo = [level for level in self._document.levels if _unseen(level, thorough)]
        return self._work(todo, _SECONDS_TO_CONFIRM, thorough) if todo else None

    def collect(self, _: object = None) -> None:
        """Gives the levels what the jobs have found since the last call."""
        document, shown, improved = self._document, self._document.level.result, False
        while self._found:
            level, copy = self._found.popleft()
            if not level.puzzle.board.plays_like(copy.puzzle.board):
                continue
            known = level.best_known
            if copy.result is not None:
                level.record(copy.result)
            if copy.rating is not None:
                level.rate(copy.rating)
            improved |= not level.kind.has_secrets and level.best_known != known
        if improved and self._report:
            document.findings += 1
            document.history.resetClean()
        document.refresh()
        if document.level.result is not shown:
            document.result_changed.emit()

    def _start(
        self, levels: Iterable[Level], seconds: float, report: Callable[[], object] | None = None
    ) -> None:
        todo = [level for level in levels if _unproven(level) or _unrated(level, thorough=False)]
        self._report = report
        self.solving.start(self._work(todo, seconds, thorough=False))

    def _work(
        self, todo: list[Level], seconds: float, thorough: bool, jobs: int | None = None
    ) -> Callable[[Job], Steps]:
        found, copies = self._found, [replace(level) for level in todo]

        def work(job: Job) -> Steps:
            job.report(Steps(0, len(todo)))
            # Verdicts are quick, so the first ones in view do not wait behind a hard par.
            with suppress(Stopped):
                for level, copy in zip(todo[:_SMALL_PACK], copies, strict=False):
                    if _unrated(copy, thorough=False):
                        copy.rate(copy.kind.rate(copy.puzzle, _SECONDS_TO_RATE, job))
                        found.append((level, replace(copy)))
                        job.report(Steps(0, len(todo)))
            study, done = partial(_study, thorough=thorough), 0
            results = solve_each(study, copies, jobs=jobs, job=job, time_limit=seconds)
            for level, studied in zip(todo, results, strict=False):
                if isinstance(studied, Level):
                    found.append((level, studied))
                done += 1
                job.report(Steps(done, len(todo)))
            # After Stop: the bounds of a slow board, and the proofs that waited behind it.
            rest = zip(todo[done:], copies[done:], strict=True)
            found.extend((level, copy) for level, copy in rest if copy.result is not None)
            return Steps(done, len(todo))

        return work

    def _end(self, _: Steps) -> None:
        self.collect()
        self._document.touched.emit()
        if self._report:
            self._report()


def _unproven(level: Level) -> bool:
    return level.kind.has_par and not level.proven


def _unseen(level: Level, thorough: bool) -> bool:
    lacks_par = level.kind.has_par and level.kind.has_secrets and level.result is None
    return lacks_par or _unrated(level, thorough)


def _unrated(level: Level, thorough: bool) -> bool:
    return level.rating is None and (thorough or level.kind.has_secrets)


def summary(document: Document, spoilers: bool) -> str:
    """Says what is known of the whole pack, game by game."""
    levels, sentences = document.levels, []
    for kind in all_kinds():
        alike = [level for level in levels if level.kind is kind]
        pars = [level.best_known or 0 for level in alike if level.proven]
        if pars and (spoilers or not kind.has_secrets):
            span = kind.moves_text(max(pars))
            span = f"{min(pars)}–{span}" if min(pars) < max(pars) else span
            text = tr(kind.par_summary)
            sentences.append(text.format(proven=len(pars), total=len(alike), span=span))
    remarks: dict[str, list[int]] = defaultdict(list)
    for number, level in enumerate(levels, 1):
        if (rating := level.rating) and rating.fault:
            if spoilers or not level.kind.has_secrets:
                remarks[tr(rating.word)].append(number)
        elif _unproven(level):
            remarks[tr("Par not proven")].append(number)
        if level.over_limit:
            remarks[tr("Limit below par")].append(number)
    sentences += [
        tr("{remark}: {levels}.").format(remark=remark, levels=named_levels(numbers))
        for remark, numbers in remarks.items()
    ]
    return " ".join(sentences)
