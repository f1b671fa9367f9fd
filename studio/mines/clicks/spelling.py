"""From the cells to chord to the clicks, in an order that the rules allow."""

from collections import defaultdict

import numpy as np

from studio.common.grid import Mask
from studio.mines.clicks.problem import Problem
from studio.mines.mouse import Action, Click

_ACTIONS = Action.OPEN, Action.FLAG, Action.CHORD
_OPEN, _FLAG, _CHORD = range(3)


def spell(problem: Problem, chords: Mask) -> list[Click]:
    """Begins each chain and chords along it, then opens the lone numbers that are left.

    A chord that would open nothing of use is left out, so it may take less than their cost.
    """
    # Plain numbers until the end: Stop waits for this, and a board can take 30,000 clicks.
    kinds: list[int] = []
    nodes: list[int] = []
    around, names = problem.geometry.touching.lists, problem.names.data
    chosen = chords.tobytes()
    flags = bytearray(np.add(problem.mines, problem.doubted, dtype=np.int8).tobytes())
    wanted = bytearray(((chords & ~problem.rooted) | problem.lone | problem.hubs).tobytes())
    rims = defaultdict(list)
    for hub, node in zip(*(side.tolist() for side in problem.rims(chords)), strict=True):
        rims[hub].append(node)
    ready: list[int] = np.flatnonzero(chords & problem.rooted).tolist()[::-1]

    def reveal(node: int) -> None:
        for opened in (node, *rims[node]) if node in rims else (node,):
            if wanted[opened]:
                wanted[opened] = False
                if chosen[opened]:
                    ready.append(opened)

    def chord_on() -> None:
        while ready:
            node, useful = ready.pop(), False
            for other in around[node]:
                if wanted[names[other]]:
                    reveal(names[other])
                    useful = True
            if useful:
                for other in around[node]:
                    while flags[other]:
                        flags[other] -= 1
                        kinds.append(_FLAG)
                        nodes.append(other)
                kinds.append(_CHORD)
                nodes.append(node)

    chord_on()
    for node in (*problem.hub_names, *np.flatnonzero(chords).tolist()):
        if wanted[node]:
            kinds.append(_OPEN)
            nodes.append(node)
            reveal(node)
            chord_on()
    left = np.flatnonzero(problem.lone.ravel() & np.frombuffer(wanted, np.bool_)).tolist()
    rows, cols = np.divmod(np.array(nodes + left, np.intp), problem.geometry.cols)
    actions = [_ACTIONS[kind] for kind in kinds] + [Action.OPEN] * len(left)
    return list(map(Click, actions, zip(rows.tolist(), cols.tolist(), strict=True)))
