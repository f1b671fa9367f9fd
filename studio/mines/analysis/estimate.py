"""Estimates the chances by belief propagation, for groups too large to count."""

import numpy as np

from studio.mines.analysis.budget import Budget
from studio.mines.analysis.clues import Clue, cells_under
from studio.mines.analysis.sweep import Floats

_ROUNDS = 30
_DAMPING = 0.5
_BATCH = 2000
# Log odds stay within this, so that no estimate looks like a proof.
_SUREST = 7.0


def estimate(
    clues: list[Clue], free: int, total: int, budget: Budget
) -> tuple[dict[int, float], float]:
    """The chance of each cell under the clues, and the log odds of a mine in a free cell."""
    cells = sorted(cells_under(clues))
    index = {cell: i for i, cell in enumerate(cells)}
    # Row i lists the cells of clue i, padded with one more cell, which is never a mine.
    members = np.full((len(clues), max(len(spots) for spots, _ in clues)), len(cells))
    for row, (spots, _) in enumerate(budget.paced(clues)):
        members[row, : len(spots)] = [index[spot] for spot in spots]
    real = members < len(cells)
    needs = np.array([need for _, need in clues])
    messages = np.zeros(members.shape)
    evidence = np.zeros(len(cells) + 1)
    prior = _log_odds(total, len(cells) + free)
    for _ in range(_ROUNDS):
        for start in range(0, len(clues), _BATCH):
            budget.job.check()
            rows = slice(start, start + _BATCH)
            heard = _chance(prior + evidence[members[rows]] - messages[rows]) * real[rows]
            said = _messages(heard.T, needs[rows]).T * real[rows]
            messages[rows] += (1 - _DAMPING) * (said - messages[rows])
        evidence = np.bincount(members.ravel(), messages.ravel(), len(cells) + 1).astype(float)
        expected = float(_chance(prior + evidence[:-1]).sum() + free * _chance(np.array(prior)))
        prior += _log_odds(total, len(cells) + free) - _log_odds(expected, len(cells) + free)
    chances = _chance(prior + evidence[:-1]).tolist()
    return dict(zip(cells, chances, strict=True)), float(np.clip(prior, -_SUREST, _SUREST))


def _log_odds(mines: float, cells: int) -> float:
    return float(np.log((mines + 0.01) / (cells - mines + 0.01)))


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -_SUREST, _SUREST)))
    return chances


def _messages(chances: Floats, needs: np.ndarray) -> Floats:
    """Gives each cell of each clue the log odds that its other cells leave a mine to it."""
    most, clues = chances.shape
    # placed[i][k]: the chance of k mines before cell i. fits[k]: that the rest then meet the need.
    placed = np.zeros((most, most + 2, clues))
    placed[0, 0] = 1
    for i in range(most - 1):
        placed[i + 1] = placed[i] * (1 - chances[i])
        placed[i + 1, 1:] += placed[i, :-1] * chances[i]
    fits = np.zeros((most + 2, clues))
    fits[needs, np.arange(clues)] = 1
    odds = np.empty((most, clues))
    for i in reversed(range(most)):
        mine, safe = (placed[i, :-1] * fits[1:]).sum(0), (placed[i] * fits).sum(0)
        odds[i] = (mine + 1e-30) / (safe + 1e-30)
        fits[:-1] = fits[:-1] * (1 - chances[i]) + fits[1:] * chances[i]
    logs: Floats = np.clip(np.log(odds), -_SUREST, _SUREST)
    return logs
