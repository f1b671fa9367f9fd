"""The state behind the Minesweeper screens."""
