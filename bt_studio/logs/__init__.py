"""Logs of observations and actions, and the trees that are learnt from them."""
