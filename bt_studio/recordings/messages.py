"""What passes over a replay's socket."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from simulation.errors import InputError
from simulation.recorder import CHUNK_TICKS
from simulation.replay import Replay
from simulation.schema import Json, Schema
from simulation.tracing import Sought, Trace
from simulation.trees import to_json

_LONGEST_REQUEST = 200
_Index = Annotated[StrictInt, Field(ge=0)]


class _Envelope(Schema):
    model_config = ConfigDict(extra="ignore")

    type: Literal["chunk", "find", "story"]


class ChunkRequest(Schema):
    type: Literal["chunk"]
    chunk: _Index


class FindRequest(Schema):
    type: Literal["find"]
    player: _Index
    agent: _Index = 0
    node: _Index
    sought: Sought
    tick: _Index
    backwards: StrictBool = False


def opening(replay: Replay) -> Json:
    """All about a replay but its frames."""
    game = replay.game
    return {
        "type": "replay",
        "game": game.name,
        "result": replay.recording.result.model_dump(),
        "ticks_per_second": game.ticks_per_second,
        "is_duel": game.is_duel,
        "players": [player.name for player in replay.recording.players],
        "chunk_ticks": CHUNK_TICKS,
        "scene": game.scene(),
        "events": [event._asdict() for event in replay.events],
        "trees": [_tree_of(replay, player) for player in replay.trees],
    }


def answer(replay: Replay, request: str | None) -> Json:
    if request is None or len(request) > _LONGEST_REQUEST:
        raise InputError(f"a message should be JSON text of at most {_LONGEST_REQUEST} characters")
    kind = _Envelope.checked_json(request).type
    if kind == "story":
        return _story(replay)
    if kind == "find":
        return _found(replay, FindRequest.checked_json(request))
    return chunk_of(replay, ChunkRequest.checked_json(request).chunk)


def _tree_of(replay: Replay, player: int) -> Json:
    trace, game = Trace(replay, player), replay.game.seated(player)
    return {
        "player": player,
        "name": replay.recording.players[player - 1].name,
        "vocabulary": game.vocabulary.describe(),
        "agent_noun": game.agent_noun,
        "agent_names": game.agent_names,
        "agents": replay.agents[player],
        "tree": to_json(replay.trees[player]),
        "keys": [{**key.describe(), "from_game": n < trace.game_keys} for n, key in enumerate(trace.keys)],
    }


def chunk_of(replay: Replay, chunk: int) -> Json:
    """A chunk's frames, and what each tree did on seeing them."""
    _check_last(replay.ticks // CHUNK_TICKS, chunk, "chunk")
    start, stop = chunk * CHUNK_TICKS, (chunk + 1) * CHUNK_TICKS
    return {
        "type": "chunk",
        "chunk": chunk,
        "frames": replay.frames(start, stop),
        "traces": {
            player: {
                agent: vars(each) for agent, each in Trace(replay, player).stretches(start, stop).items()
            }
            for player in replay.trees
        },
    }


def _story(replay: Replay) -> Json:
    """The whole game at a glance. Only a duel's actions are listed: the others are a move every tick."""
    game = replay.game
    duellists = list(enumerate(replay.recording.players, start=1)) if game.is_duel else []
    actions = [
        (each.tick, n, game.describe_action(each)) for n, player in duellists for each in player.actions
    ]
    return {
        "type": "story",
        "actions": sorted(actions, key=lambda action: action[0]),
        "features": list(game.features),
        "ticks_per_snapshot": game.ticks_per_snapshot,
        "timelines": [replay.timeline(n).T.tolist() for n in game.sides],
    }


def _found(replay: Replay, asked: FindRequest) -> Json:
    if asked.player not in replay.trees:
        raise InputError("has no tree in this game", field="player")
    if asked.agent not in replay.agents[asked.player]:
        raise InputError("this player's tree is never ticked for it", field="agent")
    _check_last(replay.trees[asked.player].size - 1, asked.node, "node")
    _check_last(replay.ticks, asked.tick, "tick")
    tick = Trace(replay, asked.player).find(
        asked.node, asked.sought, asked.tick, backwards=asked.backwards, agent=asked.agent
    )
    return {"type": "found", "tick": tick}


def _check_last(last: int, number: int, field: str) -> None:
    if number > last:
        raise InputError(f"the last is {last}", field=field)
