"""From cells to regions, and from a path of the search back to real moves.

`studio.flood.rules` finds the same regions, but takes as long as a small board's whole search.
"""

from studio.base.kernels.layout import WORD, Ints
from studio.base.kernels.lowering import after, compiled
from studio.flood.solver.kernel.state import COLOR_SLOTS, State

UNSEEN, REACHED, FLOODED = -1, -2, -3


@compiled
def fill(array: Ints, count: int, value: int) -> None:
    for index in range(count):
        array[index] = value


@compiled
def cell_beside(s: State, cell: int, side: int) -> int:
    """Returns the cell across a side, or this same cell where there is an edge or a hole."""
    other = s.beside[cell * s.sides + side]
    return other if other >= 0 and s.cells[other] >= 0 else cell


@compiled
def label_cells(s: State, region_of: Ints, by_region: Ints, seeds: Ints) -> int:
    """Numbers the regions breadth first, lists the cells in that order and returns their count."""
    fill(region_of, s.size, UNSEEN)
    seeds[0], seed_count, next_seed, listed = s.start, 1, 0, 0
    s.regions = 0
    while next_seed < seed_count:
        seed = seeds[next_seed]
        next_seed += 1
        if region_of[seed] >= 0:
            continue
        region_of[seed], by_region[listed], at = s.regions, seed, listed
        listed += 1
        while at < listed:
            for side in range(s.sides):
                cell = cell_beside(s, by_region[at], side)
                if region_of[cell] < 0 and s.cells[cell] == s.cells[seed]:
                    region_of[cell], by_region[listed] = s.regions, cell
                    listed += 1
                elif region_of[cell] == UNSEEN:
                    region_of[cell], seeds[seed_count] = REACHED, cell
                    seed_count += 1
            at += 1
        s.color_of[s.regions] = s.cells[seed]
        s.regions += 1
    return listed


@compiled
def link_regions(s: State, region_of: Ints, by_region: Ints, cells: int, linked_to: Ints) -> None:
    fill(linked_to, s.regions, UNSEEN)
    links, horizon = 0, 1
    s.neighbors_at[0] = s.horizon[0] = 0
    for at in range(cells):
        region = region_of[by_region[at]]
        for side in range(s.sides):
            other = region_of[cell_beside(s, by_region[at], side)]
            if other != region and linked_to[other] != region:
                linked_to[other], s.neighbors[links] = region, other
                links += 1
                horizon = max(horizon, other + 1)
        s.neighbors_at[region + 1], s.horizon[region + 1] = links, horizon


@compiled
def group_colors(s: State, number_of: Ints, touched_by: Ints) -> None:
    """Lists each color's regions. The start has no color, as it is flooded from the outset."""
    fill(number_of, COLOR_SLOTS, UNSEEN)
    s.colors = s.color_of[0] = 0
    for region in range(1, s.regions):
        color = s.color_of[region]
        if number_of[color] == UNSEEN:
            number_of[color], s.board_color[s.colors] = s.colors, color
            s.colors += 1
        s.color_of[region] = number_of[color]
    fill(touched_by, s.regions, UNSEEN)
    members = borders = s.members_at[0] = s.borders_at[0] = 0
    for color in range(s.colors):
        for region in range(s.regions - 1, 0, -1):
            if s.color_of[region] == color:
                s.members[members] = region
                members += 1
                for link in range(s.neighbors_at[region], s.neighbors_at[region + 1]):
                    touched_by[s.neighbors[link]] = color
        for region in range(s.regions - 1, 0, -1):
            if touched_by[region] == color:
                s.borders[borders] = region
                borders += 1
        s.members_at[color + 1], s.borders_at[color + 1] = members, borders


@compiled
def map_board(s: State) -> None:
    size = s.size
    region_of, by_region, spare = s.scratch, after(s.scratch, size), after(s.scratch, 2 * size)
    cells = label_cells(s, region_of, by_region, spare)
    link_regions(s, region_of, by_region, cells, spare)
    group_colors(s, spare, region_of)
    s.words = (s.regions + WORD - 1) // WORD


@compiled
def flood_region(s: State, region: int, status: Ints, unreached: Ints) -> None:
    status[region] = FLOODED
    for link in range(s.neighbors_at[region], s.neighbors_at[region + 1]):
        other = s.neighbors[link]
        if status[other] == UNSEEN:
            status[other] = REACHED
            unreached[s.color_of[other]] -= 1


@compiled
def spell_moves(s: State, depth: int, step: int) -> None:
    """Writes the real moves that lead to the state which `step` makes at `depth`."""
    status, path = s.scratch, after(s.scratch, s.regions)
    unreached = after(path, s.regions)
    for at in range(depth - 1, -1, -1):
        path[at] = step % s.colors
        step = s.steps[s.first_step[at] + step // s.colors]
    fill(status, s.regions, UNSEEN)
    for color in range(s.colors):
        unreached[color] = s.members_at[color + 1] - s.members_at[color]
    flood_region(s, 0, status, unreached)
    s.move_count = played = 0
    while True:
        color = 0
        while color < s.colors and unreached[color] != 0:
            color += 1
        if color < s.colors:
            unreached[color] = FLOODED
        elif played < depth:
            color = path[played]
            played += 1
        else:
            return
        gained = False
        for member in range(s.members_at[color], s.members_at[color + 1]):
            if status[s.members[member]] == REACHED:
                flood_region(s, s.members[member], status, unreached)
                gained = True
        # A move from a merged state may flood nothing on the real board.
        if gained:
            s.moves[s.move_count] = s.board_color[color]
            s.move_count += 1
