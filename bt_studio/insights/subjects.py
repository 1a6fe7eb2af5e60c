"""A tree to analyse, with the rules, maps and opponents that it is to be judged under."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from bt_studio.maps.services import find_map_set
from bt_studio.projects.models import Project
from bt_studio.recordings.watching import at_most, choose_opponent
from bt_studio.runs.models import Run
from evolution.fixtures import Fixtures
from evolution.generation import Generation
from evolution.insights.front import Front, size_front
from evolution.insights.worth import Worth, branch_worth
from simulation.errors import InputError
from simulation.games import load_game
from simulation.schema import Json
from simulation.trees import Tree, parse_text

_MOST_GENERATIONS, _MOST_INDIVIDUALS_READ = 20, 5_000


@dataclass(frozen=True)
class Subject:
    tree: Tree
    fixtures: Fixtures
    seed: int
    run: Run | None = None
    training: Fixtures | None = None
    """Where a run chose the tree, and so where pruning plays."""
    generation: int = 0
    """The last of the run's that smaller individuals are taken from."""

    def worth(self, games: int, seconds: float | None, threads: int | None = None) -> Worth:
        return branch_worth(
            self.fixtures, self.tree, seed=self.seed, games=games, seconds=seconds, threads=threads
        )

    def front(self, games: int, seconds: float | None, threads: int | None = None) -> Front:
        return size_front(
            self.fixtures,
            self.tree,
            _sampled_generations(self.run, self.generation) if self.run else (),
            training=self.training,
            seed=self.seed,
            games=games,
            seconds=seconds,
            threads=threads,
        )


def find_subject(project: Project, asked: Json) -> Subject:
    """From the fields of a request, with the tree as text."""
    tree = parse_text(asked["tree"]) if asked["tree"] else None
    if asked["run"]:
        run = project.runs.get(pk=asked["run"])
        return of_run(run, tree, asked["seed"], asked["generation"])
    assert tree
    map_set = find_map_set(project, asked["map_set"], asked["game"])
    game = load_game(asked["game"], asked["settings"], map_set.maps if map_set else ())
    _, opponent = choose_opponent(project, game, asked["opponent"])
    return Subject(tree, Fixtures(game, (opponent,)), asked["seed"] or 0)


def of_run(
    run: Run, tree: Tree | None = None, seed: int | None = None, generation: int | None = None
) -> Subject:
    """By default its latest best tree, on the games of its held-out score."""
    if not run.generations_done:
        raise InputError("the run has not finished a generation yet", field="run")
    spec, generation = (
        run.read_spec(),
        at_most(run.generations_done, generation or run.generations_done, "generation"),
    )
    tree = tree or run.generations.get(number=generation).read().best.tree
    training = spec.fixtures(spec.load_game())
    return Subject(
        tree,
        spec.fixtures(spec.load_test_game()),
        run.seed if seed is None else seed,
        run,
        training,
        generation,
    )


def _sampled_generations(run: Run, last: int) -> Iterator[Generation]:
    count = min(_MOST_GENERATIONS, ceil(_MOST_INDIVIDUALS_READ / run.settings["population"]))
    numbers = range(last, 0, -ceil(last / count))
    return (row.unpack() for row in run.generations.filter(number__in=numbers).iterator(chunk_size=4))
