"""The replays of other Minesweeper programs."""
