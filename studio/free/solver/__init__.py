"""The Free Flood-it solver. resources/manual/free-solver.md gives the method."""

from studio.free.solver.anytime import solve

__all__ = ["solve"]
