"""A game that a person plays, rewinds and edits."""
