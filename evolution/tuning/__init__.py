"""Tuning from Python: setting up a mimic run, its landscape, and the parts of a tuner of your own."""
