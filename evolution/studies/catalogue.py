"""The kinds of study that can be named."""

from evolution.studies.experiment import Experiment, Preset
from evolution.studies.grid import Grid
from evolution.studies.presets.hybrid_constraints import HybridConstraints
from evolution.studies.presets.mimicry import Mimicry
from evolution.studies.presets.stop_rules import StopRules
from simulation.errors import known_name

PRESETS: dict[str, Preset] = {each.name: each for each in (HybridConstraints(), Mimicry(), StopRules())}
EXPERIMENTS: dict[str, Experiment] = {**PRESETS, Grid.name: Grid()}


def experiment(name: str) -> Experiment:
    return EXPERIMENTS[known_name("preset", name, EXPERIMENTS, field="preset")]
