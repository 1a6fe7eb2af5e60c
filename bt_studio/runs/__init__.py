"""Runs: searches with their settings and history."""
