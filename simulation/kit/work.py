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
from simulation.hosting.blame import described
from simulation.hosting.pool import renew_patience
from simulation.kit.compiled import CompiledEngine
from simulation.kit.engine import NO_CONTROLLER, Controller, Engine, Figures, State, blank_moves
from simulation.kit.leaves import place_of
from simulation.kit.moves import Moves
from simulation.kit.plain import PlainEngine
from simulation.kit.shapes import picture_data, png_data
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees.kernel import Memory

Level = Sequence[str] | None
"""Its name and its text."""
AT_THE_END = -1
"""In place of how often a timeline has a row."""

_NOBODY = NO_CONTROLLER, NO_CONTROLLER
_MOST_STATS = 3
"""More do not fit above the picture on a phone, and then only the score stands there."""


class Position(NamedTuple):
    """A game so far. The seed and the moves bring back the world, and all that trees remember of it."""

    settings: Mapping[str, Json]
    seed: int
    level: Level
    moves: Moves
    figures: Figures | None = None
    """A row for each player, if known."""
    over: bool = False


class Progress(NamedTuple):
    end: Position
    figures: Figures
    """By tick, player and figure."""
    memories: list[Memory]
    """By player, tick and agent."""


WORLDS: dict[str, WorldRules] = {}
"""By game, of those that this process has imported. A host imports a game before any call for it."""


@cache
def engine_of(game: str) -> Engine:
    rules = WORLDS[game]
    np.seterr(over="ignore")  # The tick's random numbers rely on integers wrapping round.
    return (PlainEngine if rules.world.fields is None else CompiledEngine)(rules)


class Sitting:
    """A game in this process, with some trees looking on."""

    latest: "Sitting | None" = None
    """The one to go on from. Any other game draws from the same generators, and so ends it."""

    def __init__(self, game: str, start: Position, trees: Sequence[Controller], *, drawn: bool) -> None:
        self.engine = engine = engine_of(game)
        self.rules, self._trees, self._drawn = engine.rules, trees, drawn
        self.position = Position(start.settings, start.seed, start.level, start.moves[:0])
        settings = dict(self.rules.Settings.checked(start.settings))
        self.state = _new_state(engine, settings, start.seed, start.level, drawn=drawn)
        self.minds = engine.minds(self.state, start.seed, [engine.load(each) for each in trees])

    @classmethod
    def at(
        cls, game: str, position: Position, trees: Sequence[Controller] | None = None, *, drawn: bool = False
    ) -> "Sitting":
        """Without `trees`, any may look on. It is the caller's until that makes it the latest."""
        sitting, cls.latest = cls.latest, None
        drawn = drawn and hasattr(WORLDS[game].world, "start_drawn")
        if not (sitting and sitting.rules is WORLDS[game] and sitting._serves(position, trees, drawn=drawn)):
            sitting = cls(game, position, trees or _NOBODY, drawn=drawn)
        sitting.follow(position)
        return sitting

    def follow(self, position: Position) -> None:
        now = len(self.position.moves)
        self.engine.run(self.state, self.minds, position.moves[now:].copy(), now)
        self.position = position
        if position.figures is not None and not np.array_equal(self.figures(), position.figures):
            raise InputError(
                f"the same seed and moves gave another game by tick {len(position.moves):,}; "
                "only start and step may change the state or draw random numbers"
            )

    def figures(self) -> Figures:
        players = range(self.rules.players)
        return _finite(self.rules, np.array([self.engine.figures(self.state, each) for each in players]))

    def _serves(self, later: Position, trees: Sequence[Controller] | None, *, drawn: bool) -> bool:
        earlier = self.position
        same_trees = trees is None or all(
            (code.tobytes(), size) == (own.tobytes(), own_size)
            for (code, size), (own, own_size) in zip(trees, self._trees, strict=True)
        )
        leads_there = earlier[:3] == later[:3] and np.array_equal(
            earlier.moves, later.moves[: len(earlier.moves)]
        )
        return same_trees and leads_there and self._drawn >= drawn


def play(
    game: str,
    settings: Mapping[str, Json],
    controllers: Sequence[Controller],
    listed: Moves | int,
    starts: NDArray[np.void],
    levels: Sequence[Level],
    every: int,
) -> tuple[Outcomes, list[Timeline]]:
    """`controllers` and `listed` have the tree, then its opponent. With `every`, timelines are kept.

    If nobody follows a list, `listed` is only the number of ticks.
    """
    engine, Sitting.latest = engine_of(game), None
    rules, trees = engine.rules, [engine.load(each) for each in controllers]
    values = dict(rules.Settings.checked(settings))
    moves = (
        blank_moves(rules, listed, [size for _, size in controllers]) if isinstance(listed, int) else listed
    )
    by_side = [
        (trees, moves),
        (trees[::-1], np.roll(moves, rules.agents, axis=1) if rules.players == 2 else moves),
    ]
    outcomes, timelines = [], []
    for seed, level, side in starts.tolist():
        renew_patience()
        me, (seated, schedule) = side - 1, by_side[side - 1]
        state = _new_state(engine, values, seed, levels[level])
        ticks, timeline = engine.play(state, seated, seed, schedule, me, max(every, 0))
        score = engine.score(state, me) - (engine.score(state, 1 - me) if rules.players == 2 else 0)
        if not math.isfinite(score):
            _finite(rules, np.array([score]))
        decided = rules.players == 2 and (state.over or ticks == settings["tick_limit"])
        outcomes.append((score, ticks, (score > 0) - (score < 0) if decided else 0, 0))
        if every:
            timelines.append(
                _finite(rules, np.array([engine.figures(state, me)]) if timeline is None else timeline)
            )
    return np.array(outcomes, OUTCOME), timelines


def advance(game: str, position: Position, controllers: Sequence[Controller], schedule: Moves) -> Progress:
    start = Position(*position)
    sitting = Sitting.at(game, start, controllers)
    engine, rules, state, minds = sitting.engine, sitting.rules, sitting.state, sitting.minds
    figures = np.zeros((len(schedule) + 1, rules.players, len(rules.figures)))
    memories = [np.zeros((len(schedule), rules.agents, size)) for _, size in controllers]
    figures[0], now, ticks = sitting.figures(), len(start.moves), 0
    while engine.run(state, minds, schedule[ticks : ticks + 1], now + ticks):
        for player, kept in enumerate(memories):
            kept[ticks] = engine.memories(minds, player)
        ticks += 1
        figures[ticks] = sitting.figures()
    moves = np.concatenate([start.moves, schedule[:ticks]])
    over = bool(state.over) or len(moves) == start.settings["tick_limit"]
    sitting.position = start._replace(moves=moves, figures=figures[ticks].copy(), over=over)
    Sitting.latest = sitting
    return Progress(sitting.position, figures[1 : ticks + 1], [each[:ticks] for each in memories])


def draw(game: str, position: Position, count: int) -> list[Json]:
    """The last `count` frames of a game, up to that of `position`."""
    end = Position(*position)
    first = len(end.moves) + 1 - count
    sitting = Sitting.at(game, Position(*end[:3], end.moves[:first]), drawn=True)
    frames = [_frame(sitting)]
    for now in range(first, len(end.moves)):
        renew_patience()
        sitting.follow(Position(*end[:3], end.moves[: now + 1]))
        frames.append(_frame(sitting))
    sitting.follow(end)
    Sitting.latest = sitting
    return frames


def consult(
    game: str, position: Position, player: int, controller: Controller, memory: Memory
) -> tuple[Moves, Memory]:
    """A move for each of the player's agents."""
    sitting = Sitting.at(game, Position(*position))
    engine, agents = sitting.engine, sitting.rules.agents
    states, seats = engine.gather([sitting.state] * agents), range(player * agents, (player + 1) * agents)
    _, moves = engine.survey(states, seats, controller, memory, len(sitting.position.moves))
    Sitting.latest = sitting
    return moves, memory


def first_frames(game: str, settings: Mapping[str, Json], levels: Sequence[Level]) -> list[Json]:
    unplayed = blank_moves(WORLDS[game], 0, (False, False))
    return [draw(game, Position(settings, 0, level, unplayed), 1)[0] for level in levels]


def images(game: str) -> dict[str, str]:
    return {name: png_data(path) for name, path in WORLDS[game].world.images.items()}


def try_starting(game: str, settings: Mapping[str, Json], level: Level) -> None:
    """This also compiles a world, or loads it from the cache."""
    start = Position(settings, 0, level, blank_moves(WORLDS[game], 0, (False, False)))
    Sitting.at(game, start).figures()


def _new_state(
    engine: Engine, settings: Mapping[str, Json], seed: int, level: Level, *, drawn: bool = False
) -> State:
    try:
        return engine.new_state(settings, seed, level[1] if level else None, drawn=drawn)
    except Exception as error:
        if not (level and level[0]):
            raise
        raise InputError(f"on the level '{level[0]}': {described(error)}") from None


def _finite(rules: WorldRules, figures: Figures) -> Figures:
    if not np.isfinite(figures).all():
        at = np.argwhere(~np.isfinite(figures))[0]
        name = rules.figures[at[-1]]
        place = place_of(rules.features[name].function) if at[-1] else ""
        raise InputError(f"its {name} is {figures[tuple(at)]}, which is not a number{place}")
    return figures


def _frame(sitting: Sitting) -> Json:
    rules = sitting.rules
    shapes = picture_data(rules.world.draw(sitting.state))
    for name in (each[-1].get("name") for each in shapes if each[0] == "image"):
        if name is not None and name not in rules.world.images:
            raise InputError(f"draw gave the image '{name}', which is not among its images")
    figures = sitting.figures().tolist()
    if rules.players == 2:
        stats = [(f"Player {n}", own[0]) for n, own in enumerate(figures, start=1)]
    else:
        stats = [
            each
            for each in zip(rules.figures, figures[0], strict=True)
            if "me" not in rules.given.get(each[0], ())
        ]
        stats = stats if len(stats) <= _MOST_STATS else stats[:1]
    return {"shapes": shapes, "stats": stats}
