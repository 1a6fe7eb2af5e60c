"""A mimicking run's results in words."""

from bt_studio.commands.wording import gain_text
from evolution.objectives.decisions.report import Agreements, LearningReport
from evolution.objectives.mimicking import MimicReport, Standing
from evolution.results import TuningReport
from evolution.rounding import score_text
from evolution.styles import StyleCard
from simulation.schema import Json


def similarity_lines(tuned: TuningReport) -> list[str]:
    gains = {"Similarity, after the length penalty": tuned.training, "On held-out gameplays": tuned.held_out}
    return [f"{title}: {gain_text(gain)}" for title, gain in gains.items() if gain]


def agreement_lines(report: LearningReport, mean: float, against: str) -> list[str]:
    return [
        f"The tree scores {score_text(mean)} in unseen games{against}.",
        _agreement_line("the decisions learnt from", report.training),
        _agreement_line("held-out decisions", report.held_out),
    ]


def report_lines(report: MimicReport) -> list[str]:
    style = _style_lines(report.style) if report.style else []
    return [*report.left_out, *style, *map(_standing_line, report.standings)]


def style_data(card: StyleCard) -> Json:
    return {
        who: {row.name: getattr(row, who) for row in card.rows} for who in ("person", "ghost", "baseline")
    }


def _agreement_line(what: str, agreements: Agreements) -> str:
    baselines = ", ".join(f"{title.lower()} {each.share:.1%}" for title, each in agreements.baselines.items())
    return f"Agreement on {what}: {agreements.tree.share:.1%} of {agreements.tree.decisions:,} ({baselines})"


def _standing_line(standing: Standing) -> str:
    ceiling = standing.ceiling
    return standing.verdict + (f" {ceiling.title}: {standing.written(ceiling.value)}." if ceiling else "")


def _style_lines(card: StyleCard) -> list[str]:
    table = [
        ("Style", "player", "ghost", card.baseline),
        *((row.title, *map(row.written, (row.person, row.ghost, row.baseline))) for row in card.rows),
    ]
    width = max(len(title) for title, *_ in table)
    return [
        "",
        *(title.ljust(width) + "".join(f"{each:>10}" for each in cells) for title, *cells in table),
        "",
    ]
