"""Tuning a tree's parameters: to play like a recorded player, or to win."""
