"""Proofs that a player can follow: their rules, the search for an easy one, and its words."""
