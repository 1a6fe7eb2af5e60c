"""For a tuner of your own: an algorithm as a graph of operators."""

from evolution.searches.tuners.graph import Graph, Step

__all__ = ["Graph", "Step"]
