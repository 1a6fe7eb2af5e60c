"""Choosing a game to play: of a run's individual, a library tree's version or a built-in tree."""

from dataclasses import dataclass
from typing import Literal

from django.http import Http404

from bt_studio.maps.models import MapSet
from bt_studio.maps.services import find_map_set
from bt_studio.projects.access import Visitor, current_project, get_visible, projects_of, work_in
from bt_studio.projects.models import Project
from bt_studio.recordings.showing import Asked, Number, Query, Showing, Start, starting_maps
from bt_studio.runs.models import Run
from bt_studio.trees.models import TreeVersion
from bt_studio.trees.services import usual_opponent
from bt_studio.trees.versions import find_version, tree_of, version_of
from evolution.generation import Individual
from simulation.errors import InputError, known_name
from simulation.game import Game, Opponent
from simulation.games import game_names, load_game


class _Origin(Asked):
    run: Number | None = None
    tree_version: Number | None = None
    project: Number | None = None


class _IndividualChoice(Asked):
    """Generations and individuals count from 1. Left out, they mean the latest and its fittest."""

    generation: Number | None = None
    individual: Number | None = None
    opponent: str | None = None
    map: str | None = None


class _TreeChoice(Asked):
    tree_version: Number | None = None
    game: str | None = None
    tree: str | None = None
    opponent: str | None = None
    map_set: Number | None = None
    rules: Literal["default"] | None = None
    """A version plays under its own settings, unless this asks for the game's defaults."""


@dataclass(frozen=True)
class IndividualShowing(Showing):
    individual: Individual
    is_fittest: bool
    population: int
    rivals: list[str]
    training_maps: list[str]
    test_maps: list[str]

    @property
    def map_options(self) -> list[tuple[str, str]]:
        unseen = [(name, f"{name} (test)") for name in self.test_maps]
        return [(name, name) for name in self.training_maps] + unseen


@dataclass(frozen=True)
class TreeShowing(Showing):
    version: TreeVersion | None
    map_set: MapSet | None


def choose(user: Visitor, given: Query) -> Showing:
    """The game that a request to the API asks for, of whichever kind."""
    origin = _Origin.from_query(given)
    if sum(bool(given.get(name)) for name in ("run", "tree_version", "tree")) != 1:
        raise InputError("give one of run, tree_version and tree")
    if origin.run:
        if given.get("map_set"):
            raise InputError("an individual plays with its run's", field="map_set")
        return choose_individual(get_visible(Run.objects.all(), user, origin.run), given)
    return choose_tree(project_for(user, given), given)


def choose_individual(run: Run, given: Query) -> IndividualShowing:
    choice = _IndividualChoice.from_query(given)
    if not run.generations_done:
        raise InputError("the run has not finished one yet", field="generation")
    generation = at_most(run.generations_done, choice.generation or run.generations_done, "generation")
    population = run.generations.get(number=generation).read()
    fittest = population.ranking[0] + 1
    number = at_most(len(population), choice.individual or fittest, "individual")
    spec = run.read_spec()
    training, test = spec.load_game(), spec.load_test_game() if spec.test_maps else None
    test_maps = starting_maps(test) if test else []
    game = test if test and choice.map in test_maps else training
    rivals = {each.name: each for each in spec.rivals}
    rival = known_name(
        "opponent of this run", choice.opponent or spec.rivals[0].name, rivals, field="opponent"
    )
    return IndividualShowing(
        project_id=run.project_id,
        game=game,
        tree=population.tree(number - 1),
        opponent=rivals[rival].load(),
        start=Start.within(game, given),
        player_name=f"individual {number} of generation {generation}",
        title=f"{run.name}, generation {generation}, individual {number}",
        source={"generation": generation, "individual": number}
        | ({"opponent": rival} if len(rivals) > 1 else {}),
        individual=population.individual(number - 1),
        is_fittest=number == fittest,
        population=len(population),
        rivals=list(rivals),
        training_maps=starting_maps(training),
        test_maps=test_maps,
    )


def project_for(user: Visitor, given: Query) -> Project:
    """A library tree's project. For a built-in tree, the one asked for or else the current one."""
    origin, projects = _Origin.from_query(given), projects_of(user)
    if origin.tree_version:
        project = projects.filter(trees__versions=origin.tree_version).first()
    else:
        project = projects.filter(pk=origin.project).first() if origin.project else current_project(user)
    if project is None:
        raise Http404
    work_in(user, project.pk)
    return project


def choose_tree(project: Project, given: Query) -> TreeShowing:
    """A version from the project's library, or else a built-in tree: by default the game's baseline."""
    choice = _TreeChoice.from_query(given)
    version = version_of(project, choice.tree_version, "tree_version") if choice.tree_version else None
    game_name = version.named_tree.game if version else choice.game or game_names()[0]
    if not game_name:
        raise InputError(f"{version} belongs to no game of the studio's, so it cannot be played")
    map_set = find_map_set(project, choice.map_set, game_name)
    settings = version.played_under if version and not choice.rules else {}
    game = load_game(game_name, settings, map_set.maps if map_set else ())
    source: dict[str, object]
    if version:
        title, tree, source = str(version), tree_of(version, game), {"tree_version": version.pk}
        source |= {"rules": choice.rules} if choice.rules else {}
    else:
        trees = game.built_in_trees()
        title = known_name("built-in tree", choice.tree or game.baseline, trees, field="tree")
        tree, source = trees[title], {"project": project.pk, "game": game.name, "tree": title}
    rival = choice.opponent or usual_opponent(game, version.run.opponent if version and version.run else None)
    source["opponent"], opponent = choose_opponent(project, game, rival)
    return TreeShowing(
        project_id=project.pk,
        game=game,
        tree=tree,
        opponent=opponent,
        start=Start.within(game, given),
        player_name=title,
        title=title,
        source=source | ({"map_set": map_set.pk} if map_set else {}),
        version=version,
        map_set=map_set,
    )


def choose_opponent(project: Project, game: Game, name: str | None) -> tuple[str, Opponent]:
    """A bot or a built-in tree by its name, or a library tree as `version:ID`."""
    if version := find_version(project, name, "opponent"):
        with game.reading_opponent() as opposing:
            tree = tree_of(version, opposing)
        return f"version:{version.pk}", game.check_opponent(tree)
    return game.opponent_name(name), game.check_opponent(name)


def at_most(last: int, number: int, field: str) -> int:
    if number > last:
        raise InputError(f"should be between 1 and {last}", field=field)
    return number
