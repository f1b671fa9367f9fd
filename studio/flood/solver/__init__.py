"""The Flood-it solver. resources/manual/solver.md gives the method and why each cut is safe."""

from studio.flood.solver.anytime import MAX_REGIONS, can_prove, solve, solve_all, solve_within

__all__ = ["MAX_REGIONS", "can_prove", "solve", "solve_all", "solve_within"]
