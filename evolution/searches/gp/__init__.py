"""Genetic programming of binary decision trees (Fernández-Ares et al., 2015)."""
