"""Puzzle Studio: design, solve and play Flood-it and Minesweeper."""
