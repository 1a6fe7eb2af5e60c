"""Learning a tree from a table of observations and actions, with no game to play it in."""
