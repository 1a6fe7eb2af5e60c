"""Keeping the faults of an installed game's code from the studio."""
