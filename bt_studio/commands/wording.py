"""Results in words."""

from simulation.evaluation import Summary
from simulation.recording import Result


def summary_text(summary: Summary) -> str:
    wins = "" if summary.wins is None else f", {summary.wins:,} won"
    return f"mean {summary.mean:,.1f}, sd {summary.sd:,.1f}{wins}"


def result_text(result: Result) -> str:
    parts = [f"{result.ticks:,} ticks"]
    if result.score is not None:
        parts.append(f"score {result.score:,}")
    if result.winner is not None:
        parts.append(f"won by player {result.winner}" if result.winner else "a draw")
    return ", ".join(parts)
