"""Files and share codes to puzzles and back."""
