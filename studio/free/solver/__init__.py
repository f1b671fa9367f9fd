"""The Free Flood-it solver. resources/manual/free-solver.md gives the method."""

from studio.free.solver.anytime import can_prove, solve, solve_within

__all__ = ["can_prove", "solve", "solve_within"]
