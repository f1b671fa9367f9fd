"""The Flood-it solver. resources/manual/solver.md gives the method and why each cut is safe."""

from studio.flood.solver.anytime import FloodAttempt

solve, solve_within = FloodAttempt.solve, FloodAttempt.solve_within
