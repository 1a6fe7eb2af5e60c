"""The parts of aiming at a win rate or a score."""
