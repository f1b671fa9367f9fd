"""Tells, for a block of patches at once, which could still become the whole board in time.

A lane's patch is its own regions together with the worker's `joined`.
"""

from studio.base.kernels.layout import WORD, Columns, Lanes, Words
from studio.base.kernels.lowering import after, any_lane, compiled, repeated
from studio.free.solver.kernel.state import State, Worker


@compiled
def has(row: Words, region: int) -> int:
    return row[region >> 6] >> (region & WORD - 1) & 1


@compiled
def reaching(s: State, block: Columns, region: int) -> Lanes:
    """Finds the lanes that hold the region or touch it."""
    lanes = block[region]
    for link in range(s.neighbors_at[region], s.neighbors_at[region + 1]):
        lanes |= block[s.neighbors[link]]
    return lanes


@compiled
def one_move_from_single(s: State, w: Worker, block: Columns, color: int, lanes: Lanes) -> Lanes:
    """Finds the lanes in which all that is left of a color touches the patch, or one region."""
    reach, found = after(w.joined, s.words), lanes
    for at in range(w.lacking_at[color], w.lacking_at[color + 1]):
        if not has(reach, w.lacking[at]):
            found &= reaching(s, block, w.lacking[at])
            if not any_lane(found):
                break
    for hub in range(s.hubs_at[color], s.hubs_at[color + 1]):
        near, around = after(s.near, s.hubs[hub] * s.words), lanes
        for at in range(w.lacking_at[color], w.lacking_at[color + 1]):
            around &= block[w.lacking[at]] | repeated(-has(near, w.lacking[at]))
            if not any_lane(around):
                break
        found |= around
    w.work += 60 + 20 * (s.hubs_at[color + 1] - s.hubs_at[color])
    return found


@compiled
def within_colors(s: State, w: Worker, block: Columns, lanes: Lanes) -> Lanes:
    """Keeps the lanes that have moves enough to remove all colors but one.

    A move removes a color only if that is down to a single area. Until one is, moves are spent.
    """
    # With no move spent, this many colors must be gone already. `gone[n]` has n or more gone.
    needed, gone = s.colors - 1 - (s.limit - s.cost), w.gone
    if needed < -1:
        return lanes
    single = almost = repeated(0)
    gone[0] = lanes
    for count in range(1, needed + 3):
        gone[count] = repeated(0)
    left_of = after(gone, s.colors + 2)
    for color in range(s.colors):
        one = two = three = repeated(0)
        for at in range(w.lacking_at[color], w.lacking_at[color + 1]):
            lacks = ~block[w.lacking[at]]
            one, two, three = one | lacks, two | (one & lacks), three | (two & lacks)
            if at & 3 == 3 and not any_lane(lanes & ~three):
                break
        if color == s.color:
            one, two = lanes, one
        elif color != s.target:
            for count in range(needed + 2, 0, -1):
                gone[count] |= gone[count - 1] & ~one
        single, almost, left_of[color] = single | (one & ~two), almost | (one & ~three), one
    w.work += 50 * s.colors
    one_spent = gone[needed + 1]
    hopeful = gone[needed + 2] | (one_spent & almost) | (gone[max(needed, 0)] & single)
    for color in range(s.colors):
        unsure = one_spent & left_of[color] & ~hopeful
        if any_lane(unsure):
            hopeful |= one_move_from_single(s, w, block, color, unsure)
    return hopeful


@compiled
def within_radius(s: State, w: Worker, block: Columns, lanes: Lanes) -> Lanes:
    """Keeps the lanes in which, with the patch shrunk to a point, some center is near enough to
    every region. A move lowers that radius by one at most."""
    left, count = s.limit - s.cost, s.regions
    if left >= s.radius:
        return lanes
    for region in range(count):
        w.layers[region] = block[region] | repeated(-has(w.joined, region))
    for step in range(left):
        inner, outer = after(w.layers, step * count), after(w.layers, (step + 1) * count)
        for region in range(count):
            outer[region] = reaching(s, inner, region)
    centered = lanes
    for region in range(count):
        centered &= w.layers[left * count + region]
    unsure = lanes & ~centered
    w.work += 8 * count * left
    for center in range(count):
        if not any_lane(unsure):
            break
        # A lane drops out when a region is too far both directly and through the patch.
        fits, at = unsure & w.layers[left * count + center], (center + 1) * count - 1
        while any_lane(fits) and s.distance[at] > left:
            through, far = repeated(0), s.by_distance[at]
            for away in range(left + 1):
                through |= w.layers[away * count + center] & w.layers[(left - away) * count + far]
            fits &= through
            at -= 1
        unsure &= ~fits
    return lanes & ~unsure
