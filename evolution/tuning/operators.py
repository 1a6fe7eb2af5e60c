"""For a tuner of your own: the operators of a graph."""

from evolution.searches.tuners.operators import anneal, best, crossover, mutate, roulette, shuffle, unchanged

__all__ = ["anneal", "best", "crossover", "mutate", "roulette", "shuffle", "unchanged"]
