"""Entering players, and storing an arena and its results."""

from collections.abc import Sequence

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from bt_studio.arena.models import Arena
from bt_studio.cluster.queue import enqueue_on_commit
from bt_studio.projects.limits import require_room_for_arena
from bt_studio.projects.models import Project
from bt_studio.trees.versions import find_version, tree_of
from evolution.arena.spec import ArenaSpec, Results, entrant
from evolution.arena.standings import standings
from evolution.rivals import Rival
from simulation.errors import InputError
from simulation.game import Game

_LONGEST_NAME = 100
_MOST_PLAYERS_NAMED = 3


def find_player(project: Project, game: Game, name: str) -> Rival:
    """A built-in tree or opponent by its name, or a library tree as `version:ID`."""
    version = find_version(project, name, "players")
    if version is None:
        return entrant(game, name)
    if version.named_tree.game != game.name:
        raise InputError(f"{version} is not a tree of {game.title}", field="players")
    return entrant(game, f"{version.named_tree} v{version.number}", tree_of(version, game))


@transaction.atomic
def create_arena(
    project: Project, spec: ArenaSpec, user: User, name: str = "", played: Sequence[Results] = ()
) -> Arena:
    """Whatever is not yet `played` is left to a worker."""
    if sum(map(len, played)) < spec.games:
        require_room_for_arena(project)
    arena = Arena.objects.create(
        project=project,
        name=Truncator(name.strip() or _default_name(spec.names)).chars(_LONGEST_NAME),
        game=spec.game,
        players=spec.names,
        spec=spec.model_dump(mode="json"),
        games=spec.games,
        created_by=user,
    )
    if played:
        add_results(arena, played)
        arena.refresh_from_db()
    enqueue_on_commit(project.pk)
    return arena


def add_results(arena: Arena, played: Sequence[Results]) -> None:
    """Store the games after those that `arena` had when it was read, unless another worker already has."""
    results = np.concatenate([arena.read_results(), *played])
    finished = len(results) == arena.games
    Arena.objects.filter(pk=arena.pk, games_done=arena.games_done).update(
        games_done=len(results),
        results=results.tobytes(),
        ranking=standings(arena.read_spec(), results).model_dump(mode="json")["ranking"] if finished else [],
    )


def _default_name(names: Sequence[str]) -> str:
    if len(names) > _MOST_PLAYERS_NAMED:
        return f"{names[0]}, {names[1]} and {len(names) - 2} others"
    return f"{', '.join(names[:-1])} and {names[-1]}"
