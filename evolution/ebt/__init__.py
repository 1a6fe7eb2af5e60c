"""Evolving behaviour trees with static and dynamic constraints (Zhang, Yao, Yin and Zha, 2018)."""
