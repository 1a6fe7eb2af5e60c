"""The parts of the likeness objective: a player's games, and a tree's games held against them."""
