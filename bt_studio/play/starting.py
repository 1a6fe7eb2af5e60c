"""Starting a game: a new one, or a branch of any replay."""

from secrets import randbelow
from typing import Annotated

from django.contrib.auth.models import User
from django.db import transaction
from pydantic import Field

from bt_studio.core.kernels import warm_up
from bt_studio.maps.services import find_map_set, game_on
from bt_studio.play.models import LiveGame
from bt_studio.projects.access import get_visible, require_write
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from bt_studio.recordings.showing import Asked, Number, Query, Start, starting_maps
from bt_studio.recordings.storage import store_recording
from bt_studio.recordings.watching import choose, choose_opponent
from bt_studio.trees.versions import versions_in
from simulation.game import Game
from simulation.live.history import History
from simulation.live.script import Script, branch_script, new_script
from simulation.recording import Player
from simulation.replay import Replay
from simulation.trees import Tree, to_text

_RANDOM_SEEDS = 10**6


class _NewGame(Asked):
    game: str
    opponent: str | None = None
    map_set: Number | None = None


class _Branch(Asked):
    recording: Number | None = None
    tick: Annotated[int, Field(ge=0)] = 0
    player: Annotated[int, Field(ge=1, le=2)] = 1
    keep_later: bool = False


def start_game(project: Project, user: User, given: Query) -> LiveGame:
    asked = _NewGame.from_query(given)
    map_set = find_map_set(project, asked.map_set, asked.game)
    game = game_on(asked.game, map_set.maps if map_set else ())
    start = Start.within(game, {"seed": randbelow(_RANDOM_SEEDS), **given})
    opponent = _opponent(project, game, asked.opponent)
    map_index = starting_maps(game).index(start.map) if start.map else 0
    script = new_script(game, user.username, start.side, opponent, seed=start.seed, map_index=map_index)
    name = f"against {opponent.name}" if game.has_opponent else f"in {game.title}"
    return _store(project, user, script, f"{user.username} {name}", tick=0)


def take_over(user: User, given: Query) -> LiveGame:
    """Branch from a recording, or from a game that is only being watched, in the same project."""
    asked = _Branch.from_query(given)
    if asked.recording:
        source = get_visible(Recording.objects.all(), user, asked.recording)
        project_id, name, game, make_document = source.project_id, source.name, source.game, source.document
    else:
        shown = choose(user, given)
        project_id, name, game, make_document = shown.project_id, shown.name, shown.game.name, shown.play
    require_write(user, project_id)
    warm_up(game)
    replay = Replay(make_document())
    script = branch_script(replay, user.username, asked.player, asked.tick, keep_later=asked.keep_later)
    name = f"{name[:200]}, taken over at {asked.tick:,}"
    return _store(Project.objects.get(pk=project_id), user, script, name, tick=asked.tick)


def _opponent(project: Project, game: Game, asked: str | None) -> Player:
    name, opponent = choose_opponent(project, game, asked)
    if not isinstance(opponent, Tree):
        return game.bot_player(name)
    if name.startswith("version:"):
        name = str(versions_in(project).get(pk=name.removeprefix("version:")))
    return Player(name=name[:255], kind="tree", tree=to_text(opponent))


def _store(project: Project, user: User, script: Script, name: str, *, tick: int) -> LiveGame:
    history = History(script)
    document = history.recording()
    with transaction.atomic():
        return LiveGame.objects.create(
            recording=store_recording(project, document, name, user),
            project=project,
            player=user,
            side=script.side,
            packed=LiveGame.pack(script),
            tick=tick,
            over=history.is_over(),
        )
