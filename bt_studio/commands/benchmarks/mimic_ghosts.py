"""How like its source a ghost is in games that its search never saw, beside what takes no learning."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to, tuned, with_hidden_parameters
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.gameplays import Gameplay
from evolution.studies.presets.mimicry import gameplay
from simulation.conduct import MatchableStyle
from simulation.game import Game
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree

_FIRST_SEED = 5_000
_TRAINING_GAMES, _HELD_OUT_GAMES, _NEW_GAMES = 4, 2, 10
_SCRIPTED = ("rush", "turtle", "boom")


def measure(bench: Workbench) -> Iterator[Figure]:
    if not applies_to(bench.game):
        return
    settings: dict[str, Json] = bench.sizes({"generations": 2, "population": 8}, {})[-1]
    yield from hidden_parameters(bench.game, range(bench.sizes(1, 8)[-1]), settings)
    for player in _SCRIPTED:
        for tempo in (False, True):
            yield from mix_of_actions(bench.game, player, tempo, settings)


def hidden_parameters(game: Game, trials: Sequence[int], settings: dict[str, Json]) -> Iterator[Figure]:
    tree, found = game.load_tree("t_a"), []
    for trial in trials:
        seed = _FIRST_SEED + 10 * trial
        run = tuned(
            _games(game, with_hidden_parameters(tree, seed), seed), tree=tree, seed=seed, settings=settings
        )
        found.append(run.standing)
        yield Figure(f"hidden T_A {trial + 1}: held out", "library", found[-1].value, "similarity")
    case = f"hidden T_A, mean of {len(found)}"
    yield Figure(f"{case}: held out", "library", fmean(each.value for each in found), "similarity")
    for marks in zip(*([*each.floors, each.ceiling] for each in found), strict=True):
        yield Figure(
            f"{case}: {marks[0].title.lower()}", "library", fmean(each.value for each in marks), "similarity"
        )


def mix_of_actions(game: Game, player: str, tempo: bool, settings: dict[str, Json]) -> Iterator[Figure]:
    """The player, the ghost and the untuned tree each play the same new games against a live opponent."""
    run = tuned(_games(game, player, _FIRST_SEED), tempo=tempo, seed=_FIRST_SEED, settings=settings)
    case, own = f"{player}{' with its tempo' * tempo}", _shares(game, player)
    for name, tree in (("ghost", run.tree), ("untuned", game.read_tree(run.spec.seed_trees[0]))):
        widest = max(abs(share - other) for share, other in zip(own, _shares(game, tree), strict=True))
        yield Figure(f"{case}: {name}, widest gap in a type's share", "library", 100 * widest, "points")
    similarity = run.standing
    yield Figure(f"{case}: held out", "library", similarity.value, "similarity")
    yield Figure(
        f"{case}: best trivial model", "library", max(each.value for each in similarity.floors), "similarity"
    )


def _games(game: Game, player: Tree | str, seed: int) -> list[Gameplay]:
    numbers = range(_TRAINING_GAMES + _HELD_OUT_GAMES)
    return [gameplay(game, player, seed + n, held_out=n >= _TRAINING_GAMES) for n in numbers]


def _shares(game: Game, player: Tree | str) -> list[float]:
    assert isinstance(game.style, MatchableStyle)
    games = [gameplay(game, player, 2 * _FIRST_SEED + n).content for n in range(_NEW_GAMES)]
    names = [
        action.name for each in games if isinstance(each, Recording) for action in each.players[0].actions
    ]
    return [names.count(name) / max(len(names), 1) for name in game.style.actions]
