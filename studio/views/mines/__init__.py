"""The Minesweeper screens."""
