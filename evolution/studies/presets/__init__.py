"""The experiments of the three papers, each with its published figures."""
