"""Learning a tree's structure from a player's decisions."""
