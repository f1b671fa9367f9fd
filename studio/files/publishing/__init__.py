"""What a designer is told of a pack: its faults, and what an export changes in it."""
