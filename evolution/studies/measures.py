"""What a study keeps of a finished trial."""

from simulation.schema import Json, Schema


class Measures(Schema):
    score: float
    """The best tree's mean on unseen games; or, for a run that mimics, its similarity."""
    baseline: float
    """The same for the game's baseline, or for the untuned tree."""
    curve: list[float]
    """Each generation's best fitness."""
    size: int
    games: int
    seconds: float
    extra: Json = None
    """From `Experiment.measure`."""
