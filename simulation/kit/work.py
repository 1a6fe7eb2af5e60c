"""What a host does for a kit game. Every call says where its game stands, so any host can take it.

A Position arrives as a list.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError
from simulation.game import OUTCOME, Outcomes, Timeline
from simulation.hosting.pool import renew_patience
from simulation.kit.compiled import compiled_engine
from simulation.kit.loop import Controller, Engine, Figures, Moves, State
from simulation.kit.plain import plain_engine, uncompiled
from simulation.kit.shapes import picture_data, png_data
from simulation.kit.world_rules import SCORE, WorldRules
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import ROW, Memory, start_agent

NO_CONTROLLER: Controller = np.zeros(0, ROW), np.zeros(0)
_MOST_STATS = 3
"""More do not fit above the picture on a phone, and then only the score stands there."""
_NO_FIGURES = np.zeros((0, 0))
_CHOSEN = np.zeros(1, np.int16)


class Position(NamedTuple):
    """A game so far. It holds nothing of the world's own, which the seed and the moves bring back."""

    settings: Mapping[str, Json]
    seed: int
    moves: Moves
    figures: Figures | None = None
    """A row for each player, if known."""
    over: bool = False


class Progress(NamedTuple):
    end: Position
    figures: Figures
    """By tick, player and figure."""
    memories: list[Memory]
    """By player and tick."""


WORLDS: dict[str, WorldRules] = {}
"""By game, of those that this process has imported. A host imports a game before any call for it."""
_latest: list[tuple[Position, State]] = []
"""The game last advanced, to go on from. Any other game draws from the same generators, and so ends it."""


@cache
def engine_of(game: str) -> tuple[WorldRules, Engine]:
    rules = WORLDS[game]
    np.seterr(over="ignore")  # The tick's random numbers rely on integers wrapping round.
    return rules, (plain_engine if rules.world.fields is None else compiled_engine)(rules)


def controller_of(program: Program | None) -> Controller:
    return (program.code, program.new_memory()) if program else NO_CONTROLLER


def started(blank: Memory, seed: int, player: int) -> Memory:
    memory = blank.copy()
    if len(memory):
        uncompiled(start_agent)(memory, seed, player + 1)
    return memory


def play(
    game: str,
    settings: Mapping[str, Json],
    controllers: Sequence[Controller],
    schedule: Moves,
    starts: NDArray[np.void],
    every: int | None,
) -> tuple[Outcomes, list[Timeline]]:
    """`controllers` and `schedule` have the tree, then its opponent. With `every`, timelines are kept."""
    rules, engine = engine_of(game)
    codes, values = [engine.load(code) for code, _ in controllers], dict(rules.Settings.checked(settings))
    figures = np.zeros((len(schedule), len(rules.figures))) if every else _NO_FIGURES
    outcomes, timelines = np.zeros(len(starts), OUTCOME), []
    _latest.clear()
    for index, (seed, _, side) in enumerate(starts.tolist()):
        renew_patience()
        me, seats = side - 1, (0, 1) if side == 1 else (1, 0)
        first, second = ((codes[n], started(controllers[n][1], seed, at)) for at, n in enumerate(seats))
        state = engine.new_state(values, seed)
        ticks = engine.run(state, (first, second), schedule[:, seats].copy(), 0, me, figures, _CHOSEN)
        score = engine.read(state, me, 0) - (engine.read(state, 1 - me, 0) if rules.players == 2 else 0)
        _finite(rules, np.array([score]))
        decided = rules.players == 2 and (state.over or ticks == settings["tick_limit"])
        outcomes[index] = score, ticks, np.sign(score) if decided else 0, 0
        if every:
            timelines.append(_finite(rules, figures[every - 1 : ticks : every].copy()))
    return outcomes, timelines


def advance(game: str, position: Position, controllers: Sequence[Controller], schedule: Moves) -> Progress:
    rules, engine = engine_of(game)
    start = Position(*position)
    state = state_at(game, start)
    first, second = ((engine.load(code), memory) for code, memory in controllers)
    figures = np.zeros((len(schedule) + 1, rules.players, len(rules.figures)))
    memories = [np.zeros((len(schedule), len(memory))) for _, memory in controllers]
    figures[0], now, ticks = _figures(game, state), len(start.moves), 0
    while engine.run(
        state, (first, second), schedule[ticks : ticks + 1], now + ticks, 0, _NO_FIGURES, _CHOSEN
    ):
        memories[0][ticks], memories[1][ticks] = first[1], second[1]
        ticks += 1
        figures[ticks] = _figures(game, state)
    moves = np.concatenate([start.moves, schedule[:ticks]])
    over = bool(state.over) or len(moves) == start.settings["tick_limit"]
    end = start._replace(moves=moves, figures=figures[ticks].copy(), over=over)
    _latest.append((end, state))
    return Progress(end, figures[1 : ticks + 1], [each[:ticks] for each in memories])


def draw(game: str, position: Position, count: int) -> list[Json]:
    """The last `count` frames of a game, up to that of `position`."""
    end = Position(*position)
    first = len(end.moves) + 1 - count
    state = state_at(game, Position(end.settings, end.seed, end.moves[:first]))
    frames = [_frame(game, state)]
    for now in range(first, len(end.moves)):
        renew_patience()
        follow(game, state, end.moves[now : now + 1])
        frames.append(_frame(game, state))
    _check_repeated(game, state, end)
    _latest.append((end, state))
    return frames


def consult(game: str, position: Position, player: int, controller: Controller) -> tuple[int, Memory]:
    _, engine = engine_of(game)
    here, (code, memory) = Position(*position), controller
    state = state_at(game, here)
    move = engine.choose(state, player, engine.load(code), memory, len(here.moves), _CHOSEN)
    _latest.append((here, state))
    return move, memory


def images(game: str) -> dict[str, str]:
    return {name: png_data(path) for name, path in engine_of(game)[0].world.images.items()}


def state_at(game: str, position: Position) -> State:
    reached, state = _latest.pop() if _latest else (None, None)
    if not (reached and _leads_to(reached, position)):
        rules, engine = engine_of(game)
        reached, state = (
            None,
            engine.new_state(dict(rules.Settings.checked(position.settings)), position.seed),
        )
    follow(game, state, position.moves[len(reached.moves) if reached else 0 :])
    _check_repeated(game, state, position)
    return state


def follow(game: str, state: State, moves: Moves) -> None:
    """Play moves that are known, with no tree looking on."""
    _, engine = engine_of(game)
    nobody: Controller = engine.load(NO_CONTROLLER[0]), NO_CONTROLLER[1]
    engine.run(state, (nobody, nobody), moves.copy(), 0, 0, _NO_FIGURES, _CHOSEN)


def _leads_to(earlier: Position, later: Position) -> bool:
    same_game = (earlier.settings, earlier.seed) == (later.settings, later.seed)
    return same_game and np.array_equal(earlier.moves, later.moves[: len(earlier.moves)])


def _check_repeated(game: str, state: State, position: Position) -> None:
    if position.figures is not None and not np.array_equal(_figures(game, state), position.figures):
        raise InputError(
            f"the same seed and moves gave another game by tick {len(position.moves):,}; "
            "only start and step may change the state or draw random numbers"
        )


def _figures(game: str, state: State) -> Figures:
    rules, engine = engine_of(game)
    columns = range(len(rules.figures))
    return _finite(
        rules, np.array([[engine.read(state, me, n) for n in columns] for me in range(rules.players)])
    )


def _finite(rules: WorldRules, figures: Figures) -> Figures:
    if not math.isfinite(figures.sum()):
        place = np.argwhere(~np.isfinite(figures))[0]
        raise InputError(f"its {rules.figures[place[-1]]} is {figures[tuple(place)]}, which is not a number")
    return figures


def _frame(game: str, state: State) -> Json:
    rules, _ = engine_of(game)
    shapes = picture_data(rules.world.draw(state))
    for name in (each[-1].get("name") for each in shapes if each[0] == "image"):
        if name is not None and name not in rules.world.images:
            raise InputError(f"draw gave the image '{name}', which is not among its images")
    figures = _figures(game, state).tolist()
    if rules.players == 2:
        stats = [(f"Player {n}", own[0]) for n, own in enumerate(figures, start=1)]
    else:
        shown = rules.figures if len(rules.figures) <= _MOST_STATS else (SCORE,)
        stats = list(zip(shown, figures[0], strict=False))
    return {"shapes": shapes, "stats": stats}


def engine_ready(game: str, settings: Mapping[str, Json]) -> None:
    """Compile all of a world, or load it from the cache."""
    _, engine = engine_of(game)
    state = state_at(game, Position(settings, 0, np.zeros((0, 2), np.int16)))
    engine.choose(state, 0, engine.load(NO_CONTROLLER[0]), NO_CONTROLLER[1], 0, _CHOSEN)
    _figures(game, state)
