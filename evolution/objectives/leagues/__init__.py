"""The parts of self-play."""
