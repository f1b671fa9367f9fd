"""The Flood-it screens."""
