"""The parts of the agreement objective: a player's decisions, and a tree held against them."""
