"""Gymnasium's environments as games, built on the kit. `policy` and `naming` work without Gymnasium."""
