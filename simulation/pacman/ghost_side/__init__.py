"""The leaves and built-in trees of the ghosts' game."""
