"""The answer that `analyze` prints as JSON, and that the Python function returns."""

import math
from dataclasses import dataclass
from typing import Self

from studio.mines.logic import Analysis, best_cell


@dataclass(frozen=True)
class AnalyzeResult:
    """The fields that `puzzle-studio analyze --json` prints."""

    # None for an opened cell.
    probabilities: list[list[float | None]]
    # The row and column to open next, counted from 1.
    best: list[int] | None
    exact: bool

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        best = best_cell(analysis)
        return cls(
            [[None if math.isnan(p) else p for p in row] for row in analysis.chances.tolist()],
            None if best is None else [int(best[0]) + 1, int(best[1]) + 1],
            bool(analysis.exact),
        )
