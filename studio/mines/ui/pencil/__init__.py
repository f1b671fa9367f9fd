"""The pages of a pencil puzzle."""
