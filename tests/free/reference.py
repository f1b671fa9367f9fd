"""Free Flood-it played cell by cell, and solved by a breadth-first search over whole boards."""

import numpy as np

from studio.board.tilings import TILINGS
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, color_of
from studio.free.board import FreeBoard


def board_of(*rows, target=None, tiling="square"):
    cells = [[HOLE if mark == "_" else int(mark) - 1 for mark in row] for row in rows]
    return FreeBoard(np.array(cells), target=target, tiling=TILINGS[tiling])


def level_board(level):
    """Reads a line of a file of published levels."""
    symbols = sorted({*"".join(level["rows"])} - {"_"})
    digits = str.maketrans("".join(symbols), "123456"[: len(symbols)])
    target = level.get("target") and level["target"].translate(digits)
    rows = [row.translate(digits) for row in level["rows"]]
    return board_of(*rows, target=target, tiling=level["tiling"])


def noise(rows, cols, colors, seed, holes=0.0, target=None, tiling="square"):
    rng = np.random.default_rng(seed)
    cells = np.where(
        rng.random((rows, cols)) < holes, HOLE, rng.integers(colors, size=(rows, cols))
    )
    return FreeBoard(cells, symbols=DEFAULT_SYMBOLS[:colors], target=target, tiling=TILINGS[tiling])


def _area(board, cells, spot):
    area, found, beside = [spot], {spot}, board.geometry.sides.lists
    for at in area:
        for other in beside[at]:
            if other not in found and cells[other] == cells[spot]:
                found.add(other)
                area.append(other)
    return found


def _painted(cells, area, color):
    return tuple(color if spot in area else own for spot, own in enumerate(cells))


def _won(board, cells):
    return len({*cells, board.target_color} - {HOLE, None}) <= 1


def wins(board, moves):
    cells = tuple(board.cells.ravel().tolist())
    for move in moves:
        spot = board.geometry.spot(board.cell_of(move))
        assert cells[spot] not in (HOLE, color_of(move))
        cells = _painted(cells, _area(board, cells, spot), color_of(move))
    return _won(board, cells)


def par(board):
    """Tries every color on every area, whether or not that joins anything."""
    layer = {tuple(board.cells.ravel().tolist())}
    seen, depth = set(layer), 0
    if _won(board, *layer):
        return 0
    while True:
        depth, following = depth + 1, set()
        for cells in layer:
            left = {spot for spot, color in enumerate(cells) if color != HOLE}
            while left:
                area = _area(board, cells, left.pop())
                left -= area
                for color in range(board.colors):
                    following.add(after := _painted(cells, area, color))
                    if _won(board, after):
                        return depth
        layer = following - seen
        seen |= layer


def par_by_patches(board):
    """The method with no bound and no beam, for connected boards too large for `par`."""
    cells = board.cells.ravel().tolist()
    areas = list({frozenset(_area(board, cells, spot)) for spot in range(len(cells))})
    number = {spot: index for index, area in enumerate(areas) for spot in area}
    beside, colors = board.geometry.sides.lists, range(board.colors)
    near = [sum({1 << number[other] for at in area for other in beside[at]}) for area in areas]
    own = [sum(1 << i for i, area in enumerate(areas) if cells[min(area)] == c) for c in colors]

    def reach(patch):
        found = patch
        for index, others in enumerate(near):
            found |= others if patch >> index & 1 else 0
        return found

    singles = [1 << index for index in range(len(areas))]
    by_cost = [[{one: reach(one) for one in singles if one & own[c]} for c in colors]]
    lasts = colors if board.target is None else [board.target_color]
    while not any(sum(singles) in by_cost[-1][color] for color in lasts):
        cost, fresh = len(by_cost), []
        for c in colors:
            made = {p | r & own[c] for o in colors if o != c for p, r in by_cost[-1][o].items()}
            for cheaper in range(1, cost // 2 + 1):
                firsts, seconds = by_cost[cheaper][c], by_cost[cost - cheaper][c]
                made |= {a | b for a, r in firsts.items() for b in seconds if r & b}
            kept = [patch for level in by_cost for patch in level[c]]
            fresh.append({})
            for patch in sorted(made, key=int.bit_count, reverse=True):
                if all(patch & ~other for other in kept):
                    kept.append(patch)
                    fresh[c][patch] = reach(patch)
        by_cost.append(fresh)
    return len(by_cost) - 1
