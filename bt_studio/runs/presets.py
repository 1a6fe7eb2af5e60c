"""The sizes of run that the form offers first."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    title: str
    help: str
    population: int
    generations: int
    games: int

    @property
    def settings(self) -> dict[str, int]:
        return {"population": self.population, "generations": self.generations, "games": self.games}


PRESETS = {
    "quick": Preset("Quick try", "See how it works, in a few seconds.", 50, 30, 20),
    "paper": Preset("The paper’s size", "The experiment of Zhang et al. (2018).", 100, 100, 100),
    "thorough": Preset("Thorough", "Six times the paper’s games.", 200, 300, 100),
}
DEFAULT_PRESET = "quick"
