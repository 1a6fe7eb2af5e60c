"""`bt.evaluate`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bt_studio.commands.chosen import Numbers
from bt_studio.commands.wording import counted, summary_text
from bt_studio.scripting import arguments
from bt_studio.scripting.arguments import GameLike, Maps, TreeLike
from bt_studio.scripting.trees import origin_for
from evolution.draws import unseen_seeds
from evolution.fixtures import Fixtures
from evolution.intervals import mean_interval
from evolution.objectives.score import Score, Scoring
from evolution.repeats import repeats_text
from evolution.rounding import percent, score_text
from simulation.evaluation import Evaluator, Summary
from simulation.gym.policy import any_environment
from simulation.schema import Json


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """Games in which a new seed made no difference count once."""

    games: int
    mean: float
    sd: float
    wins: int | None
    interval: tuple[float, float] | None
    """Of the mean, at 95%, given 30 games."""
    scores: NDArray[np.float64]
    """Of every game that was played."""
    formula: float | None
    """The mean of `maximise`."""
    held: dict[str, float]
    """For each of `require`, the share of the games in which it held."""

    def __repr__(self) -> str:
        summary = Summary(games=self.games, mean=self.mean, sd=self.sd, wins=self.wins, ticks=0)
        lines = [f"{counted(self.games, 'game')}: {summary_text(summary)}"]
        lines += [] if self.formula is None else [f"The formula's mean is {score_text(self.formula)}."]
        lines += [f"{text}: held in {percent(share)}% of the games" for text, share in self.held.items()]
        if repeats := len(self.scores) - self.games:
            lines.append(repeats_text(self.games, repeats))
        return "\n".join(lines)


@any_environment()
def evaluate(
    tree: TreeLike,
    game: GameLike | None = None,
    *,
    games: int = 100,
    seed: int = 0,
    opponent: TreeLike | None = None,
    maps: Maps = None,
    unseen_maps: bool = False,
    maximise: str | None = None,
    require: str | Sequence[str] | None = None,
    threads: int | None = None,
    settings: Mapping[str, Json] | None = None,
    **more: Json,
) -> Evaluation:
    """Play a tree on seeds that no search trains on. Any of the game's settings is a keyword.

    Without `game`, a tree plays the one that it came from, under the same settings.
    `unseen_maps` plays the maps or levels that are kept out of training.
    """
    numbers = Numbers.checked({"seed": seed, "threads": threads, "games": games})
    loaded = origin_for(tree, game, {**(settings or {}), **more}, maps, unseen_maps).game
    rival = arguments.one_rival(loaded, opponent)
    fixtures = Fixtures(loaded, (rival.load(),), (rival.name,))
    objective = Score(fixtures, Scoring(), {"maximise": maximise, "require": require})
    scenarios = loaded.scenarios(unseen_seeds(numbers.seed, numbers.games), fixtures.opponents[0])
    (scored,) = objective.scored(
        [arguments.tree_of(loaded, tree)], [scenarios], Evaluator(loaded, numbers.threads)
    )
    return Evaluation(
        **scored.summary().model_dump(exclude={"ticks"}),
        interval=mean_interval(scored.outcomes["score"], scored.count.weights),
        scores=scored.outcomes["score"].copy(),
        formula=objective.mean_worth(scored) if maximise else None,
        held=objective.shares_held(scored),
    )
