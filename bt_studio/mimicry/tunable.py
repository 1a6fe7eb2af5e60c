"""The trees that have parameters to tune."""

from bt_studio.projects.models import Project
from bt_studio.trees.versions import find_version, latest_versions, tree_of
from evolution.objectives.likeness import default_tree_name
from simulation.errors import known_name
from simulation.game import Game
from simulation.trees import Tree
from simulation.trees.parameters import parameters_of


def find_tree(project: Project, game: Game, name: str | None) -> tuple[str, Tree]:
    """A built-in tree by its name, or a library tree as `version:ID`, with the name to show."""
    if version := find_version(project, name, "tree"):
        return str(version), tree_of(version, game)
    trees = game.built_in_trees()
    name = known_name("built-in tree", name or default_tree_name(type(game)), trees, field="tree")
    return name, game.vocabulary.check(trees[name])


def tunable_trees(project: Project, game: Game) -> dict[str, str]:
    """Labels by what `find_tree` takes. The first is the one to suggest."""
    built_in = [name for name, tree in game.built_in_trees().items() if parameters_of(tree)]
    built_in.sort(key=lambda name: name != default_tree_name(type(game)))
    versions = latest_versions(project, game.name).filter(text__contains="parameter(")
    library = {f"version:{each.pk}": str(each) for each in versions}
    return {name: f"{name} (built in)" for name in built_in} | library
