"""Searches over a tree's parameters."""
