"""The Flood-it solver. resources/manual/solver.md gives the method and why each cut is safe."""

from studio.flood.solver.anytime import MAX_REGIONS, can_prove, solve, solve_within, warm_up
from studio.flood.solver.parallel import solve_all

__all__ = ["MAX_REGIONS", "can_prove", "solve", "solve_all", "solve_within", "warm_up"]
