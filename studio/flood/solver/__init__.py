"""The Flood-it solver. resources/manual/solver.md gives the method and why each cut is safe."""

from studio.flood.solver.anytime import MAX_REGIONS, can_prove, solve, solve_within
from studio.flood.solver.parallel import solve_all

__all__ = ["MAX_REGIONS", "can_prove", "solve", "solve_all", "solve_within"]


def warm_up(job: object) -> None:
    from studio.flood.solver.kernel import KERNEL

    KERNEL.load()
