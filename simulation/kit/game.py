"""A world behind the common interface."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil
from typing import ClassVar

from simulation.errors import GameError, InputError
from simulation.files import MapFile
from simulation.game import Game, Opponent, Outcomes, Scenarios, Timeline
from simulation.hosting.pool import hosted
from simulation.kit import work
from simulation.kit.match import KitMatch, known_moves
from simulation.kit.observer import observer_for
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
    takes_maps = False

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        if self.maps != (_ONLY_MAP,):
            raise InputError(f"{self.title} takes no maps: it lays out each game itself", field="maps")
        self.vocabulary = self.rules.vocabulary
        self._values = self.settings.model_dump(mode="json")

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        return self._play(program, scenarios, None, None)[0]

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        return self._play(program, scenarios, scenarios.stop_tick, self.ticks_per_snapshot)

    def _play(
        self, program: Program, scenarios: Scenarios, stop: int | None, every: int | None
    ) -> tuple[Outcomes, list[Timeline]]:
        seats = [Seat(program=program), self.seat(scenarios.opponent)]
        schedule = known_moves(self.rules, seats, self._values["tick_limit"])[:stop]
        controllers = [work.controller_of(seat.program) for seat in seats]
        outcomes, timelines = hosted(
            self.name, work.play, self._values, controllers, schedule, scenarios.games, every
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
        seats = [self.seat(each.bot) if each.bot and each.actions is None else each for each in seats]
        return KitMatch(self.name, self.rules, self._values, seed, seats)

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
        }

    def warm_up(self) -> None:
        """Even a plain game's host is slow to start, which must not count against a budget."""
        with suppress(GameError):  # Whatever plays it will meet the same fault, and report it.
            hosted(self.name, work.engine_ready, self._values)

    @classmethod
    def built_in_maps(cls) -> tuple[MapFile, ...]:
        return (_ONLY_MAP,)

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
        "Observer": observer_for(name, rules),
        "opponents": opponents,
        "default_opponent": next(iter(opponents)),
        "baseline": next(iter(rules.trees)),
        "has_winner": is_duel,
        "has_opponent": is_duel,
        "studio_defaults": world.studio_defaults,
        "held_out_games": world.held_out_games,
        "ticks_per_second": world.ticks_per_second,
        "features": rules.figures,
        "ticks_per_snapshot": ceil(world.tick_limit / _MOST_SNAPSHOTS),
    }
    return type(world.__name__, (KitGame,), declarations)


def _purpose(tree: Tree) -> str:
    return " ".join(each.strip() for each in tree.tops()[0].comments) or "A built-in tree."
