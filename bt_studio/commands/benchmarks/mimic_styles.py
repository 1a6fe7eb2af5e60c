"""The generalist, tuned to each scripted player, and then compared with all of them on held-out games."""

from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to, tuned
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.runner import Runner
from evolution.studies.presets.mimicry import gameplay
from evolution.tuning.mimicry import game_of, mimic_spec

_STYLES = ("rush", "turtle", "boom")
_TRAINING_SEEDS = range(3)
_HELD_OUT_SEEDS = range(3, 9)


def measure(bench: Workbench) -> Iterator[Figure]:
    if not applies_to(bench.game):
        return
    settings = bench.sizes({"generations": 4}, {})[-1]
    runners, bots = {}, {}
    for style in _STYLES:
        training = [gameplay(bench.game, style, seed) for seed in _TRAINING_SEEDS]
        every = training + [gameplay(bench.game, style, seed, held_out=True) for seed in _HELD_OUT_SEEDS]
        runners[style] = Runner(mimic_spec(game_of(every), every))
        bots[style] = tuned(training, settings=settings).tree
    for source, runner in runners.items():
        for style, tree in bots.items():
            report = runner.tuning_report(tree)
            gain = report and report.held_out
            assert gain
            yield Figure(f"held-out {source} games: tuned to {style}", "library", gain.tuned, "similarity")
        assert gain
        yield Figure(f"held-out {source} games: untuned", "library", gain.untuned, "similarity")
