"""The mimicry paper's Figures 3 and 5, and its claims."""

from collections.abc import Iterator, Sequence

import numpy as np

from evolution.studies.figures import box, curves, mean_entry, report_of
from evolution.studies.measures import Results
from evolution.studies.report import Boxes, Claim, Entry, Figure, Heat, Report, TableBlock
from evolution.studies.statistics import Contrast, compare
from simulation.schema import Json

AXES = ("length_3", "length_1")
_TRUE_LENGTHS = (2500, 2500)
_PLAYER_2 = 0.93
"""The only similarity that the paper gives as a number."""


def mimicry_report(results: Sequence[Results], trials: int) -> Report:
    """`results` are those of Player 1, each Player 2, and Player 3."""
    first, *limited, _ = results
    boxes = [
        box(each.cell.label, each.cell.label, each.scores, _PLAYER_2 if each in limited else None)
        for each in results
        if each.scores
    ]
    figures: list[Figure] = [
        _table(results, trials),
        curves("Figure 5: similarity by iteration", {each.cell.label: each for each in results}),
        Boxes(title="Final similarity", boxes=boxes),
    ]
    heats = [_heat(trial.extra) for trial in first.trials.values() if trial.extra]
    claims = [claim for heat in heats for claim in _landscape_claims(heat)]
    return report_of(results, [*figures, *heats], compare(list(_contrasts(results))), claims)


def _table(results: Sequence[Results], trials: int) -> TableBlock:
    def row(player: Results, published: str) -> list[Entry]:
        limits = ", ".join(f"{name} in {span}" for name, span in player.cell.limits.items())
        tuned = Entry(text=player.cell.label, aside=", ".join(filter(None, (player.cell.tree, limits))))
        return [tuned, mean_entry(player.scores, trials), Entry(text=published)]

    published = ["almost perfect", *[str(_PLAYER_2)] * (len(results) - 2), "clearly dissimilar"]
    return TableBlock(
        title="Similarity to the recorded player",
        note="After the length penalty: mean ± sd over the runs.",
        head=["Player", "Here", "In the paper"],
        rows=[row(*each) for each in zip(results, published, strict=True)],
    )


def _contrasts(results: Sequence[Results]) -> Iterator[Contrast]:
    first, *limited, other = (each.sample() for each in results)
    claim = f"Player 1 reaches an almost perfect similarity, above Player 2’s {_PLAYER_2}."
    yield Contrast("similarity", first, first.constant(str(_PLAYER_2), _PLAYER_2), claim)
    for each in limited:
        yield Contrast("similarity", first, each, "Player 2, kept from a true value, stays below Player 1.")
    for each in first, *limited:
        yield Contrast("similarity", each, other, "Player 3, with another tree, is the least similar.")


def _heat(landscape: Json) -> Heat:
    return Heat(
        title="Figure 3: the landscape",
        note="Similarity to the first recording as two phases’ lengths change. The box marks the truth.",
        x=AXES[0],
        y=AXES[1],
        xs=landscape["xs"],
        ys=landscape["ys"],
        values=landscape["fitness"],
        marked=_TRUE_LENGTHS,
    )


def _landscape_claims(heat: Heat) -> Iterator[Claim]:
    grid = np.array(heat.values)
    column, row = heat.xs.index(heat.marked[0]), heat.ys.index(heat.marked[1])
    as_high = int((grid >= grid[row, column]).sum()) - 1
    yield Claim(
        text="The landscape has its one peak at the true values.",
        verdict="not shown" if as_high else "holds",
        evidence=f"{as_high} of the other {grid.size - 1} points are as high, on one recording",
    )
    by_first, by_third = grid[:, column].mean(), grid[row].mean()
    yield Claim(
        text="The first phase’s length matters more than the third’s.",
        verdict="holds" if by_first < by_third else "contradicted",
        evidence=f"mean similarity {by_first:.3f} as only {heat.y} changes, and {by_third:.3f} as only "
        f"{heat.x} does, on one recording",
    )
