"""Evolving behaviour trees with static and dynamic constraints (Zhang et al., 2018)."""
