"""Stored games, and watching them."""
