"""How alike two gameplays are, by their timelines of snapshots (the mimicry paper's section III-D)."""

from evolution.similarity.metric import Similarity, Trend, compare, length_penalty, similarity_matrix, warm_up

__all__ = ["Similarity", "Trend", "compare", "length_penalty", "similarity_matrix", "warm_up"]
