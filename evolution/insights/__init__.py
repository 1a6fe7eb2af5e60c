"""Making trees readable: simplifying them, pruning them, and measuring what each branch is worth."""

from evolution.insights.simplifying import simplify

__all__ = ["simplify"]
