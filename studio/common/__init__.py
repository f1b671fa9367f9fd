"""What both games share, without Qt."""
