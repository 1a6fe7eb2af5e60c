"""Finding the versions of a project's library trees."""

import re

from django.db.models import F, Max, QuerySet

from bt_studio.projects.models import Project
from bt_studio.trees.models import TreeVersion
from simulation.errors import InputError, reading
from simulation.game import Game
from simulation.trees import Tree


def versions_in(project: Project | int) -> QuerySet[TreeVersion]:
    versions = TreeVersion.objects.filter(named_tree__project=project, named_tree__binned_at=None)
    return versions.select_related("named_tree")


def latest_versions(project: Project | int, game: str) -> QuerySet[TreeVersion]:
    """Of each of the library's trees for a game, by name."""
    versions = versions_in(project).filter(named_tree__game=game).defer("text")
    latest = versions.alias(last=Max("named_tree__versions__number")).filter(number=F("last"))
    return latest.order_by("named_tree__name")


def find_version(project: Project, name: str | None, field: str) -> TreeVersion | None:
    """The library tree that a name of the form `version:ID` stands for."""
    found = re.fullmatch(r"version:([0-9]{1,15})", name or "")
    return version_of(project, int(found[1]), field) if found else None


def version_of(project: Project, pk: int, field: str) -> TreeVersion:
    version = versions_in(project).filter(pk=pk).first()
    if version is None:
        raise InputError(f"this project has no tree version {pk}", field=field)
    return version


def tree_of(version: TreeVersion, game: Game) -> Tree:
    with reading(str(version)):
        return game.read_tree(version.text)
