"""What Free Flood-it adds to the Flood-it screens."""
