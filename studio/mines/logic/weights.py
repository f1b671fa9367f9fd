"""Turns counts of layouts into chances, and estimates them where a group is too large to count."""

from collections.abc import Sequence

import numpy as np

from studio.base.jobs import Job
from studio.mines.logic.budget import Budget
from studio.mines.logic.clues import Clue, cells_under
from studio.mines.logic.sweep import Floats, Tally

# Up to this many cells, no count of layouts can overflow or underflow a float.
PLAIN_CELLS = 960

_ROUNDS = 30
_DAMPING = 0.5
_BATCH = 2000
# Log odds stay within this, so that no estimate looks like a proof.
_SUREST = 7.0


def log_binomials(cells: int, most: int) -> Floats:
    """Gives the logarithm of the ways to place 0 to `most` mines in the cells."""
    mines = np.arange(1, min(cells, most) + 1)
    logs = np.zeros(len(mines) + 1)
    np.cumsum(np.log((cells + 1 - mines) / mines), out=logs[1:])
    return logs


def box_chances(
    tallies: Sequence[Tally], free: int, total: int, job: Job
) -> tuple[list[Floats], float]:
    """Gives the chance of a mine in each box of each group, and in a free cell."""
    spare = total - sum(counts.fewest for counts in tallies)
    logs = log_binomials(free, spare)
    if free + sum(counts.size for counts in tallies) <= PLAIN_CELLS:
        ways = [np.exp(logs), *(counts.table[0] for counts in tallies)]
    else:
        all_logs = [logs]
        for counts in tallies:
            job.check()
            all_logs.append(log_ways(counts))
        ways = _tilted(all_logs, spare, job)
    shares = _shares(ways, spare, job)
    free_chance = float(shares[0] @ np.arange(len(logs))) / free if free else 0.0
    return list(map(chances_given, tallies, shares[1:])), free_chance


def log_ways(counts: Tally) -> Floats:
    ways = counts.table[0]
    logs: Floats = np.log(ways, out=np.full(len(ways), -np.inf), where=ways > 0)
    return logs


def chances_given(counts: Tally, shares: Floats) -> Floats:
    """Gives each box's chance, when `shares` tells how likely each mine count of the group is."""
    chances: Floats = counts.table[1:] / np.maximum(counts.table[0], 1.0) @ shares
    return chances


def _tilted(logs: list[Floats], total: int, job: Job) -> list[Floats]:
    """Weights each mine by the same factor, which changes no chance, so that the expected total is
    the real one. Then the terms that matter are the largest, and only the others underflow."""
    lengths = [len(part) for part in logs]
    starts = np.cumsum([0, *lengths[:-1]])
    flat = np.concatenate(logs)
    mines = np.arange(len(flat)) - np.repeat(starts, lengths)
    low, high = -750.0, 750.0
    for _ in range(26):
        job.check()
        tilt = (low + high) / 2
        ways = flat + tilt * mines
        ways = np.exp(ways - np.repeat(np.maximum.reduceat(ways, starts), lengths))
        ways /= np.repeat(np.add.reduceat(ways, starts), lengths)
        low, high = (tilt, high) if (ways * mines).sum() < total else (low, tilt)
    return np.split(ways, starts[1:])


def _shares(ways: list[Floats], total: int, job: Job) -> list[Floats]:
    """Tells, for each part, how likely each of its mine counts is, given their sum."""
    free, groups = ways[0], ways[1:] or [np.ones(1)]
    # Multiply the groups in pairs, then hand each the weight of everything else on the way down.
    levels = [groups]
    while len(level := levels[-1]) > 1:
        products = []
        for first, second in zip(level[::2], level[1::2], strict=False):
            job.check()
            products.append(np.convolve(first, second))
        levels.append(products + level[2 * len(products) :])
    grouped = levels.pop()[0]
    outside = [complement(free, total, len(grouped))]
    for level in reversed(levels):
        handed = []
        for first, second, weight in zip(level[::2], level[1::2], outside, strict=False):
            job.check()
            handed += [np.correlate(weight, second), np.correlate(weight, first)]
        outside = handed + outside[len(handed) // 2 :]
    weights = [complement(grouped, total, len(free)), *outside]
    shares = [part * weight for part, weight in zip(ways, weights, strict=False)]
    return [share / share.sum() for share in shares]


def complement(ways: Floats, total: int, length: int) -> Floats:
    """Reverses the last axis, so that entry k is `ways[total - k]`, or 0 where there is none."""
    result = np.zeros((*ways.shape[:-1], length))
    first, last = max(total - ways.shape[-1] + 1, 0), min(total, length - 1)
    if first <= last:
        result[..., first : last + 1] = ways[..., total - last : total - first + 1][..., ::-1]
    return result


def estimate(
    clues: list[Clue], free: int, total: int, budget: Budget
) -> tuple[dict[int, float], float]:
    """Gives the chance of each cell under the clues, and the log odds of a mine in a free cell."""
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
