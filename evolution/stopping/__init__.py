"""Knowing when to stop a run (Fernández-Ares et al., 2015)."""
