"""A world behind the common interface."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from simulation.errors import GameError, InputError
from simulation.files import MapFile
from simulation.game import Game, Opponent, Outcomes, Scenarios, Timeline
from simulation.hosting.pool import hosted
from simulation.kit import work
from simulation.kit.controls import controls_for
from simulation.kit.engine import blank_moves, controller_of, narrowed
from simulation.kit.match import KitMatch
from simulation.kit.observer import observer_for
from simulation.kit.schedule import Schedule, agent_name, describe
from simulation.kit.world import World
from simulation.kit.world_rules import WorldRules
from simulation.match import Match, Seat
from simulation.recording import Action
from simulation.schema import Json
from simulation.trees import Program, Tree

_ONLY_MAP = MapFile(name="standard", text="")
_NOBODY = {"nobody": "This game has one player."}
_MOST_SNAPSHOTS = 500


class KitGame(Game):
    rules: ClassVar[WorldRules]

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        if not self.takes_maps and self.maps != (_ONLY_MAP,):
            raise InputError(f"{self.title} takes no maps: it lays out each game itself", field="maps")
        self.vocabulary = self.rules.vocabulary
        self._values = self.settings.model_dump(mode="json")

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        return self._play(program, scenarios, None, 0)[0]

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        return self._play(program, scenarios, scenarios.stop_tick, self.ticks_per_snapshot)

    def play_with_features(
        self, program: Program, scenarios: Scenarios, *, last_only: bool
    ) -> tuple[Outcomes, list[Timeline]]:
        return self._play(program, scenarios, None, work.AT_THE_END if last_only else 1)

    def _play(
        self, program: Program, scenarios: Scenarios, stop: int | None, every: int
    ) -> tuple[Outcomes, list[Timeline]]:
        seats, limit = [Seat(program=program), self.seat(scenarios.opponent)], self._values["tick_limit"]
        controllers = [controller_of(seat.program) for seat in seats]
        listed = (
            Schedule(self.rules, seats, limit).moves[:stop] if seats[1].actions else len(range(limit)[:stop])
        )
        starts = scenarios.games.copy()
        used, starts["map"] = np.unique(starts["map"], return_inverse=True)
        levels = [self._level(index) for index in used]
        outcomes, timelines = hosted(
            self.name, work.play, self._values, controllers, listed, starts, levels, every
        )
        return outcomes, timelines

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> Match:
        if chance:
            raise InputError(
                f"chance in {self.title} follows from the seed, so none is listed", field="chance"
            )
        if not self.is_duel and seats[1].program:
            raise InputError(f"{self.title} has one player, so player 2 cannot have a tree")
        start = work.Position(self._values, seed, self._level(map_index), blank_moves(self.rules, 0, (0, 0)))
        return KitMatch(self.name, self.rules, start, [self._filled(*each) for each in enumerate(seats)])

    def _filled(self, player: int, seat: Seat) -> Seat:
        """A person's squad has the baseline for the agents that they do not steer."""
        if seat.actions is None:
            return self.seat(seat.bot) if seat.bot else seat
        if self.rules.is_squad and self.Controls and player < self.rules.players and not seat.strict:
            return replace(seat, program=seat.program or self.compiled(self.rules.trees[self.baseline]))
        return seat

    def _level(self, index: int) -> work.Level:
        return [self.maps[index].name, self.maps[index].text] if self.takes_maps else None

    def scenarios(
        self, seeds: Sequence[int] | NDArray[np.int64], opponent: Opponent | None = None
    ) -> Scenarios:
        scenarios = super().scenarios(seeds, opponent)
        if getattr(
            self.rules.world, "narrow_seeds", False
        ):  # Not in `start`, so a recording holds the one used.
            scenarios.games["seed"] = narrowed(scenarios.games["seed"])  # type: ignore[arg-type]
        return scenarios

    def seat(self, who: Opponent) -> Seat:
        """The bots of a duel are its built-in trees."""
        if isinstance(who, str):
            return self.seat(self.rules.trees[self.opponent_name(who)]) if self.is_duel else Seat()
        return Seat(program=self.compiled(who)) if isinstance(who, Tree) else super().seat(who)

    def scene(self) -> Json:
        world = self.rules.world
        return {
            "size": [float(each) for each in world.size],
            "background": str(world.background),
            "images": hosted(self.name, work.images, failing="failed while drawing") if world.images else {},
            "previews": self._previews() if self.takes_maps or self.Controls else [],
        }

    def _previews(self) -> list[Json]:
        levels = [self._level(index) for index in range(len(self.maps))]
        try:
            return hosted(self.name, work.first_frames, self._values, levels)
        except GameError:  # Whatever plays or draws it will meet the same fault, and report it.
            return []

    def warm_up(self) -> None:
        """Even a plain game's host is slow to start, which must not count against a budget."""
        with suppress(GameError):  # Whatever plays it will meet the same fault, and report it.
            hosted(self.name, work.try_starting, self._values, self._level(0))

    @classmethod
    def built_in_maps(cls) -> tuple[MapFile, ...]:
        return cls.rules.levels or (_ONLY_MAP,)

    @classmethod
    def further_maps(cls) -> tuple[MapFile, ...]:
        return cls.rules.test_levels

    @classmethod
    def check_new_map(cls, text: str) -> None:
        if cls.takes_maps:
            values = cls.Settings().model_dump(mode="json")
            hosted(cls.name, work.try_starting, values, ["", text], failing="cannot start on this level")

    @classmethod
    def describe_action(cls, action: Action) -> str:
        with suppress(InputError):
            if action.args:
                return describe(cls.rules, action)
        return super().describe_action(action)

    @classmethod
    def built_in_trees(cls) -> dict[str, Tree]:
        return dict(cls.rules.trees)


def game_of(name: str, world: type[World]) -> type[Game]:
    """Raises InputError for a fault in the world's declarations."""
    rules = work.WORLDS[name] = WorldRules(world)
    is_duel = rules.players == 2
    opponents = {each: _purpose(tree) for each, tree in rules.trees.items()} if is_duel else _NOBODY
    declarations = {
        "__module__": __name__,
        "rules": rules,
        "name": name,
        "title": getattr(world, "title", world.__name__),
        "Settings": rules.Settings,
        "Controls": controls_for(rules),
        "Observer": observer_for(name, rules),
        "opponents": opponents,
        "default_opponent": next(iter(opponents)),
        "baseline": next(iter(rules.trees)),
        "has_winner": is_duel,
        "has_opponent": is_duel,
        "takes_maps": bool(rules.levels),
        "agent_noun": "agent" if rules.is_squad else "",
        "agent_names": tuple(agent_name(rules, each) for each in range(len(rules.roles))),
        "how_moves_are_decided": _how_moves_are_decided(rules),
        "recording_version": 2 if any(key.type == "real" for key in rules.moves.outputs) else 1,
        "studio_defaults": world.studio_defaults,
        "held_out_games": world.held_out_games,
        "ticks_per_second": world.ticks_per_second,
        "features": rules.figures,
        "ticks_per_snapshot": ceil(world.tick_limit / _MOST_SNAPSHOTS),
    }
    return type(world.__name__, (KitGame,), declarations)


def _how_moves_are_decided(rules: WorldRules) -> str:
    by_parts = (
        "The tree is ticked once a game tick. The move's keys start each tick at their defaults, "
        "and are then clipped to their ranges. An action that gives a move sets them all."
    )
    said = [
        by_parts if rules.moves.outputs else Game.how_moves_are_decided,
        any(leaf.lasts for leaf in rules.leaves.values()) and "An action that is running gives a move too.",
        rules.is_squad and "Each agent ticks the tree in turn, with a memory of its own.",
        rules.team and "Before its tick, an agent is given the team's keys as the one before left them.",
    ]
    return " ".join(each for each in said if isinstance(each, str))


def _purpose(tree: Tree) -> str:
    return " ".join(each.strip() for each in tree.tops()[0].comments) or "A built-in tree."
