"""Whom a new run can play, on its form and through the API."""

from bt_studio.projects.models import Project
from bt_studio.trees.versions import find_version, latest_versions, tree_of
from evolution.rivals import Rival, named_rival, rival, split_names
from simulation.game import Game

SELF_HELP = "A league: the built-in players, its own past champions, and bots evolved to beat it."


def opponent_labels(project: Project, game: type[Game]) -> dict[str, str]:
    """The built-in players, and the library's trees, such as a person's ghost."""
    versions = latest_versions(project, game.name) if game.is_duel else ()
    return {name: name for name in game.opponents} | {f"version:{each.pk}": str(each) for each in versions}


def find_rivals(project: Project, game: Game, names: str | None) -> list[Rival]:
    """With commas between: bots, built-in trees, `self`, and library trees as `version:ID`."""
    return [_found(project, game, name) for name in split_names(names) if name]


def _found(project: Project, game: Game, name: str) -> Rival:
    if version := find_version(project, name, "opponent"):
        return rival(game, str(version), tree_of(version, game))
    return named_rival(game, name)
