"""Searches that find good trees for any game."""
