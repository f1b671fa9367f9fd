"""Free Flood-it, in which a move recolors any area."""
