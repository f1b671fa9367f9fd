"""Names the clusters so that shapes, grounds and the rules of the game agree best.

Every naming has a cost, in which 3 is about one broken rule. The search changes one name at a time.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from studio.base.jobs import Job
from studio.board.grid import Grid, Mask, Shape
from studio.files.picture.pixels import Indexes, Singles, distance
from studio.mines.board import COVERED, FLAGGED
from studio.mines.files.picture import glyphs
from studio.mines.files.picture.doubts import deduce, square_counts, wrong_flags
from studio.mines.files.picture.looks import Looks

# A table with a column for each name is indexed by the name itself: the last two are negative.
NAMES = np.array([*range(9), FLAGGED, COVERED], np.int8)
# The misfit from which ink is no longer like a sign.
_UNLIKE = 0.2
_PER_MISFIT, _BROKEN_RULE, _NEVER = 45, 3, 1000
_SURE = 1.5
_SAME_GROUND = 20


@dataclass(frozen=True, eq=False)
class Naming:
    """What each cluster was named, and how surely."""

    names: Grid
    doubtful: Mask
    # Whether its ink has the shape of the digit that it was named.
    legible: Mask
    # Whether its ink has the shape of a digit, and was named otherwise.
    denied: Mask


def name_clusters(
    looks: Looks, clusters: Indexes, shape: Shape, given: dict[int, int], job: Job
) -> Naming:
    """Names the clusters. `given` has the names that the user chose."""
    costs = _Costs(looks, clusters, shape, given)
    names = NAMES[costs.own.argmin(axis=1)]
    names[~costs.typical.inked & (costs.own[:, COVERED] < _NEVER)] = COVERED
    margins = np.full(len(names), np.inf)
    # Blank clusters first, as no number can be judged while the zeros count as covered; and of
    # those, the one whose ground is most like that of the digits.
    order = np.argsort(np.where(costs.typical.inked, np.inf, costs.off_digits), kind="stable")
    unclear = costs.typical.inked & ~(costs.clear | costs.wordless | costs.hidden)
    names[unclear & (costs.off_digits > _SAME_GROUND) & (costs.own[:, FLAGGED] < _NEVER)] = FLAGGED
    for sweep in range(5):
        before = names.copy()
        for index in order.tolist():
            job.check()
            choices = NAMES[costs.own[index] < _NEVER]
            # Clear digits keep their names through the first sweep, while the rest finds its place.
            if len(choices) > 1 and (sweep or not costs.clear[index]):
                totals = costs.of_renaming(names, index, choices)
                names[index], margins[index] = choices[totals.argmin()], np.diff(np.sort(totals))[0]
        if sweep and (names == before).all():
            break
    misfit = costs.misfit[np.arange(len(names)), names]
    strange = costs.typical.inked & (misfit > 0.8 * _UNLIKE) & ~costs.faint
    # Many cells that obey the rules vouch for a sign that is not known.
    doubtful = (margins < _SURE) | strange & ((costs.sizes < 3) | (margins < 3 * _SURE))
    # The rules lean toward one digit even where they allow two, such as a bold 5 and a 6.
    close = (costs.misfit[:, 1:9] < misfit[:, None] + 0.01).sum(axis=1) > 1
    doubtful |= close & (names > 0) & (margins < 2 * _SURE)
    # Ink on a few covered cells that is no clear question mark may be a flag.
    marked = costs.typical.inked & (names == COVERED)
    marked &= costs.sizes < 0.5 * costs.sizes[names == COVERED].sum()
    doubtful |= costs.hidden | marked & (misfit > 0.6 * _UNLIKE)
    # A rare sign on a ground of its own may lie under a shadow or a bar.
    largest = np.unique(names[costs.sizes > 2], return_index=True)[1]
    apart = costs.typical.ground_gaps(costs.typical[largest]).min(axis=1, initial=_NEVER)
    shaded = costs.typical.inked & (apart > 45) & (apart < _NEVER) & (misfit > 0.04)
    doubtful |= costs.wordless | shaded & (names != FLAGGED)
    # A blank look that is all but that of a larger cluster with another name is not sure either.
    blank = ~costs.typical.inked
    twins = (costs.grounds < 12) & blank & (names[:, None] != names)
    # Nor is one that occurs only on the edge, where the board's border passes for a bevel.
    outer = ~np.isin(np.arange(len(names)), clusters.reshape(shape)[1:-1, 1:-1])
    doubtful |= blank & (costs.sizes < 5) & (twins.any(axis=1) | outer & (margins < 2 * _SURE))
    denied = costs.clear & (costs.misfit[:, 1:9].min(axis=1) < np.minimum(misfit - 0.04, 0.08))
    # A flag of which only the pole shows is like a 1, but stands on the ground of covered cells.
    denied &= (names != FLAGGED) | ~((costs.grounds < 12) & blank & (names == COVERED)).any(axis=1)
    legible = costs.typical.inked & (names >= 0) & (misfit < 0.7 * _UNLIKE)
    return Naming(names, doubtful | denied, legible, denied)


def _rule_costs(cells: Grid, inked: Mask) -> NDArray[np.float64]:
    wrong, mines, safe = deduce(cells, inked)
    flags = cells == FLAGGED
    # Players seldom flag wrongly. A blank area that no number needs is more likely open.
    slips = wrong_flags(cells, safe)
    spare = (cells == COVERED) & ~mines & (square_counts(cells > 0) > 0)
    lonely = (cells > 0) & (square_counts(cells < 0) == 8) | flags & (square_counts(cells > 0) == 0)
    weighed = (_BROKEN_RULE, wrong), (1, slips), (0.3, spare), (0.7, lonely), (-0.3, flags & mines)
    return np.asarray(sum(weight * mask.sum(axis=(1, 2)) for weight, mask in weighed))


class _Costs:
    def __init__(
        self, looks: Looks, clusters: Indexes, shape: Shape, given: dict[int, int]
    ) -> None:
        self._clusters = clusters.reshape(shape)
        self.sizes = np.bincount(clusters)
        self._weights = np.minimum(np.sqrt(self.sizes), 3)
        self.typical = typical = looks.means(clusters)
        usual = np.median(looks.contrast[looks.inked]) if looks.inked.any() else 0
        self.faint = typical.contrast < 0.3 * usual
        self.wordless = np.zeros(len(typical), np.bool_)
        self.misfit = self._misfits()
        # A cell like no other and like no sign is most likely under the pointer.
        self.hidden = typical.inked & (self.sizes == 1) & (self.misfit.min(axis=1) > 0.12)
        self.clear = self.misfit[:, 1:9].min(axis=1) + 0.05 < self.misfit[:, FLAGGED:].min(axis=1)
        self.clear &= typical.inked & (self.misfit.argmin(axis=1) > 0) & ~self.wordless
        # How unlike each ground is to that of a clear digit.
        self.off_digits = typical.ground_gaps(typical[self.clear]).min(axis=1, initial=_NEVER)
        self.off_digits *= self.clear.any()
        self._written = typical.inked & (self.misfit[:, 0] < 0.5 * _UNLIKE)
        self._written &= self.off_digits < _SAME_GROUND
        self.own = self._own_costs()
        for index, name in given.items():
            self.own[index] = np.where(name == NAMES, 0, _NEVER)
        # A cluster learns only from larger ones, so that two cannot vouch for each other.
        larger = np.tri(len(typical), k=-1, dtype=np.bool_)
        self.grounds = np.where(larger, _nearest_grounds(looks, clusters, typical), np.inf)
        both = larger & typical.inked & typical.inked[:, None]
        self._signs = np.where(both, typical.ink_gaps(typical), np.inf)
        apart = distance(typical.sketch[self.hidden, None], typical.sketch[~self.hidden])
        self._showing = np.minimum(apart / 80, 1).mean(axis=2)
        unlike = 1 - typical.outline @ typical.outline.T + self.wordless
        self._shapes = np.where(both, unlike, np.inf)

    def _misfits(self) -> Singles:
        signs = glyphs.misfits(self.typical.outline)
        flag = signs[:, [glyphs.FLAG, glyphs.MINE]].min(axis=1)
        top, bottom, left, right = self.typical.box.T
        # The pointer lies anywhere, and a sign in the middle.
        astray = np.hypot(top + bottom - 1, left + right - 1) / 2 > 0.2
        red, green, blue = self.typical.ink.T
        flag = np.where(red > np.maximum(green, blue) + 50, np.minimum(flag, 0.12), flag)
        table = np.column_stack([signs[:, :9], flag, signs[:, glyphs.QUESTION]])
        # What runs from border to border is a line.
        table[bottom - top > 0.86, :9] += 0.1
        misfits: Singles = table + np.float32(0.08) * astray[:, None]
        # Some skins show numbers as dots or pips, which only their colors and the rules tell apart.
        others = self.typical.inked & (signs[:, glyphs.FLAG] > 0.1)
        digits = others & (misfits[:, 1:9].min(axis=1) < np.minimum(flag, 0.08))
        few_digits = self.sizes[digits].sum() < 0.2 * self.sizes[others].sum()
        if few_digits and (others & (self.sizes > 2)).sum() > 1:
            misfits[others] = np.where(NAMES > 0, 0.85, 2) * _UNLIKE
            self.wordless = others
        return misfits

    def _own_costs(self) -> NDArray[np.float64]:
        typical, misfit = self.typical, self.misfit
        # Flags come in any shape, and the pointer may lie on any blank cell.
        worst = np.array([1.1, *[1.4] * 8, 0.85, 1.0]) * _UNLIKE
        inked = _PER_MISFIT * np.minimum(misfit, worst)
        inked[self.hidden] = _PER_MISFIT * np.minimum(misfit, _UNLIKE)[self.hidden]
        inked[:, FLAGGED] += np.where(self.sizes == 1, 2 * (misfit[:, FLAGGED] > _UNLIKE), 0)
        texture = self.faint[:, None] & np.isin(NAMES, (0, COVERED))
        inked[texture] = np.minimum(inked[texture], _PER_MISFIT * 0.6 * _UNLIKE)
        inked[:, :9] += [1, 0, 0, 0, 0.2, 0.5, 0.8, 1.2, 1.5]
        # Most skins keep the first three colors: blue, green, red.
        tint = typical.ink - typical.ink.mean(axis=1, keepdims=True)
        inked[:, [3, 2, 1]] -= np.clip(tint / 50, 0, 1)
        inked *= self._weights[:, None]
        blank = np.where(np.isin(NAMES, (0, COVERED)), 0, _NEVER)
        return np.where(typical.inked[:, None], inked, blank)

    def of_renaming(self, names: Grid, index: int, choices: Grid) -> NDArray[np.float64]:
        """Returns what each choice for one cluster costs, but for a sum that all of them share."""
        tried = np.repeat(names[None], len(choices), axis=0)
        tried[:, index] = choices
        # Only the rules near the cluster can change.
        rows, cols = np.nonzero(self._clusters == index)
        top, left = max(rows.min() - 8, 0), max(cols.min() - 8, 0)
        near = self._clusters[top : rows.max() + 9, left : cols.max() + 9]
        hidden = tried < 0
        same_kind = hidden[:, :, None] == hidden[:, None]
        like, unlike = (
            np.where(mask, self.grounds, np.inf).min(axis=2).clip(0, 40) + 4
            for mask in (same_kind, ~same_kind)
        )
        grounds = 2.2 * self._weights * np.log(like / unlike).clip(0)
        # Smaller blank clusters will follow this one, and must not hold it back.
        grounds[:, index + 1 :] *= self.typical.inked[index + 1 :]
        # In one picture a digit has one shape, and a shape one meaning.
        same = tried[:, :, None] == tried[:, None]
        twin = np.where(same, np.inf, self._signs).min(axis=2)
        rival = np.where(same & (tried > 0)[:, None], self._shapes, np.inf).min(axis=2)
        signs = 2 * (2 - twin).clip(0, 1) + (rival < np.inf) * ((rival - 0.07) * 30).clip(0, 3)
        totals = self.own[index, choices] + _rule_costs(tried[:, near], self._written[near])
        # A game has covered cells, and has open ones only if it has numbers.
        unnumbered = (tried == 0).any(axis=1) & ~(tried > 0).any(axis=1)
        totals += 2 * _BROKEN_RULE * (unnumbered | ~hidden.any(axis=1))
        if self.hidden[index] and self._showing.size:
            showing = self._showing[self.hidden[:index].sum()]
            named = np.where(tried[:, ~self.hidden] == choices[:, None], showing, 1).min(axis=1)
            totals += np.minimum(50 * (named - showing.min()), 4)
        return np.asarray(totals + (grounds + signs).sum(axis=1))


def _nearest_grounds(looks: Looks, clusters: Indexes, typical: Looks) -> Singles:
    """Measures from each cluster to the likest cell of each other, which may span a gradient."""
    gaps = typical.ground_gaps(looks[np.argsort(clusters, kind="stable")])
    sizes = np.bincount(clusters)
    return np.minimum.reduceat(gaps, sizes.cumsum() - sizes, axis=1)
