"""The Free Flood-it solver. resources/manual/free-solver.md gives the method."""
