"""Tuning a tree's parameters, to mimic gameplays or to win: the forms, the pages and the API."""
