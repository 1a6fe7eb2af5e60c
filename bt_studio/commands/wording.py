"""Results in words."""

from evolution.objectives.difficulty.records import Ladder
from evolution.results import Gain, HeldOut, TuningReport
from evolution.rounding import percent, score_text
from evolution.stopping.referee import Stopping
from simulation.evaluation import Summary
from simulation.recording import Result
from simulation.schema import Json
from simulation.tempo import Tempo
from simulation.trees.text import value_text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def fitness_text(fitness: float) -> str:
    """Scores are large, and similarities and shares are small."""
    return f"{fitness:,.0f}" if abs(fitness) >= 100 else f"{fitness:.3f}"


def gain_text(gain: Gain) -> str:
    return f"{fitness_text(gain.tuned)} tuned, {fitness_text(gain.untuned)} untuned"


def tuned_lines(report: TuningReport) -> list[str]:
    width = max(len(each.name) for each in report.parameters)
    lines = []
    for each in report.parameters:
        note = (
            "; fixed" if each.fixed else f"; at the {each.at_bound} end of its range" if each.at_bound else ""
        )
        lines.append(
            f"{each.name:<{width}}  {value_text(each.value):<8} (was {value_text(each.untuned)}{note})"
        )
    return [*lines, ""]


def tempo_lines(tempo: Tempo, ticks_per_second: int) -> list[str]:
    delays = (
        f"  after {each.action:<8}{each.median / ticks_per_second:>5.1f} s, spread {each.spread:.2f}"
        + (" (too few, so that of all actions)" if each.pooled else f" ({each.gaps:,} actions)")
        for each in tempo.delays
    )
    return [f"The player makes {tempo.actions_a_minute:.1f} actions a minute. Median delays:", *delays, ""]


def ghost_lines(ghost: Json) -> list[str]:
    return [f"The ghost player {ghost['name']} is in the library."] if ghost else []


def stopping_lines(stored: Json) -> list[str]:
    stopping = Stopping.checked(stored)
    lines = [stopping.text]
    for mark in stopping.marks:
        if (mark.chosen or mark.generation) and not mark.ended_run:
            verb = "fired" if mark.chosen else "would have fired"
            when = f"{verb} at generation {mark.generation:,}" if mark.generation else "not reached"
            lines.append(f"  {mark.title} ({mark.condition}): {when}")
    return lines


def summary_text(summary: Summary) -> str:
    wins = (
        "" if summary.wins is None else f", {summary.wins:,} won ({percent(summary.wins / summary.games)}%)"
    )
    return f"mean {score_text(summary.mean)}, sd {score_text(summary.sd)}{wins}"


def held_out_lines(held_out: HeldOut, size: int, opponent: str = "") -> list[str]:
    """`opponent` is as `against` gives it."""
    lines = [
        f"On {held_out.games_text(opponent)}:",
        f"  this tree ({counted(size, 'node')}): {summary_text(held_out.best)}",
        *(f"    against {name}: {summary_text(games)}" for name, games in held_out.by_opponent),
        f"  the baseline: {summary_text(held_out.baseline)}",
    ]
    if asked := held_out.formula:
        lines.append(
            f"  {asked.text}: mean {score_text(asked.best)} (the baseline: {score_text(asked.baseline)})"
        )
    lines += [
        f"  {each.text}: held in {percent(each.best)}% of the games (the baseline: {percent(each.baseline)}%)"
        for each in held_out.constraints
    ]
    if held_out.idle:
        subject = "By the formula and constraints, it" if held_out.formula or held_out.constraints else "It"
        lines.append(f"{subject} is no better than doing nothing: {summary_text(held_out.idle)}")
    if worst := held_out.worst_case():
        if held_out.built_in != held_out.by_opponent:
            lines.append("Against each built-in player:")
            lines += [f"  {name}: {summary_text(games)}" for name, games in held_out.built_in]
        lines.append(f"Its worst case is {worst[0]}: {worst[1].wins:,} of {worst[1].games:,} games won.")
    return lines


def ladder_lines(ladder: Ladder) -> list[str]:
    verb = "wins" if ladder.measure == "win_rate" else "scores"
    lines = [
        (f"Level {each.number}: asked" if len(ladder.levels) > 1 else "Asked")
        + f" for {ladder.figure(each.target)}, it {verb} {ladder.figure(each.reached)} in"
        f" {counted(each.games, 'game')}. It lets {each.lapses:.0%} of its ticks pass, and acts"
        f" {each.activity:.2f} times as often as the baseline."
        for each in ladder.levels
    ]
    return lines + ladder.misses()


def result_text(result: Result) -> str:
    parts = [f"{result.ticks:,} ticks"]
    if result.score is not None:
        parts.append(f"score {round(result.score, 4):,}")
    if result.winner is not None:
        parts.append(f"won by player {result.winner}" if result.winner else "a draw")
    return ", ".join(parts)
