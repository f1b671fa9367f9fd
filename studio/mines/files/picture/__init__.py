"""A Minesweeper position from a screenshot, whatever its skin."""
