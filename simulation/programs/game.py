"""A program behind the common interface."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from math import ceil
from typing import Any, ClassVar

import numpy as np
from pydantic import Field, create_model

from simulation.errors import GameError, InputError, known_name, reading
from simulation.files import MapFile
from simulation.game import OUTCOME, SCENARIO, Game, ListedPlayer, Opponent, Outcomes, Scenarios, Timeline
from simulation.kit.outline import MAX_TICKS
from simulation.match import Match, Seat
from simulation.programs.actions import listed_program
from simulation.programs.client import Client
from simulation.programs.match import ProgramMatch
from simulation.programs.named import Command
from simulation.programs.protocol import Frame, Played
from simulation.recording import Action, Recording
from simulation.schema import Json, Schema
from simulation.trees import Program, Tree, compile_tree

_MOST_SNAPSHOTS = 500
_LISTS_KEPT = 64
_TRIAL_SEEDS = (1, 2, 3)


class ProgramGame(Game):
    client: ClassVar[Client]
    recording_version = 2
    plays_by_tick = False
    studio_defaults = {"population": 32, "generations": 30, "games": 32}
    how_moves_are_decided = (
        "The game's own step ticks the tree, and its own leaves act. Keep both as they were when the tree "
        "was evolved, and it plays as it did then."
    )

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        self._rules, self._limit = self.client.rules, dict(self.settings)["tick_limit"]
        self.vocabulary = self._rules.vocabulary
        self._levels = np.array([self._level(each) for each in self.maps])

    def _level(self, given: MapFile) -> int:
        """A level is the program's own, so a map holds only its name."""
        names = [each.name for each in self._rules.levels]
        with reading(given.name):
            return names.index(known_name(f"level of {self.title}:", given.text, names))

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        return self._outcomes(self._play(program, scenarios, None, 0), scenarios)

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        every = self.ticks_per_snapshot
        outcomes, timelines = self._watched(program, scenarios, scenarios.stop_tick, every)
        return outcomes, [
            each[: ticks // every] for each, ticks in zip(timelines, outcomes["ticks"], strict=True)
        ]

    def play_with_features(
        self, program: Program, scenarios: Scenarios, *, last_only: bool
    ) -> tuple[Outcomes, list[Timeline]]:
        return self._watched(program, scenarios, None, self._limit if last_only else 1)

    def _watched(
        self, program: Program, scenarios: Scenarios, stop: int | None, every: int
    ) -> tuple[Outcomes, list[Timeline]]:
        played = self._play(program, scenarios, stop, every)
        pairs = zip(played, scenarios.games["side"].tolist(), strict=True)
        timelines = [self._rules.timeline(each.frames[1:], side - 1) for each, side in pairs]
        return self._outcomes(played, scenarios), timelines

    def _play(self, program: Program, scenarios: Scenarios, stop: int | None, every: int) -> list[Played]:
        trees, games = [program], scenarios.games.copy()
        if self.is_duel:
            who = scenarios.opponent
            trees.append(
                self._listed(who) if isinstance(who, ListedPlayer) else self.compiled(self._tree(who))
            )
        games["map"] = self._levels[games["map"]]
        return self.client.play(trees, games, min(stop or self._limit, self._limit), every)

    @cached_property
    def _listed(self) -> Any:
        rules = self._rules
        return lru_cache(_LISTS_KEPT)(lambda player: listed_program(rules, player.actions))

    def _outcomes(self, played: list[Played], scenarios: Scenarios) -> Outcomes:
        rows = []
        for (ending, _), side in zip(played, scenarios.games["side"].tolist(), strict=True):
            score = ending.scores[side - 1] - (ending.scores[2 - side] if self.is_duel else 0)
            is_decided = self.is_duel and (ending.over or ending.ticks == self._limit)
            rows.append((score, ending.ticks, (score > 0) - (score < 0) if is_decided else 0, 0))
        return np.array(rows, OUTCOME)

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> ProgramMatch:
        if not self.is_duel and (seats[1].program or seats[1].actions):
            raise InputError(f"{self.title} has one player, so player 2 cannot have a tree or actions")
        seats = [self.seat(each.bot) if each.bot and each.actions is None else each for each in seats]
        match = ProgramMatch(self._rules, seats, partial(self._frames, seed, map_index))
        if chance:
            match.recall(chance)
        return match

    @classmethod
    def stores_frames(cls, recording: Recording) -> bool:
        return bool(recording.chance)

    def start_recording(self, seed: int, map_index: int, players: Sequence[Opponent]) -> Match:
        """Its frames are stored, unless its actions alone give the same game again."""
        if self.repeats():
            match = self.start(seed, map_index, [self.seat(each) for each in players])
            opening, whole = match.save(), match.advance(self._limit)
            match.restore(opening)
            lists = [Seat(actions=whole.actions(player)) for player in (1, 2)]
            if match.is_like(self.start(seed, map_index, lists).played):
                return match
        seats = [
            Seat(program=compile_tree(each, self.vocabulary, traced=True))
            if isinstance(each, Tree)
            else self.seat(each)
            for each in players
        ]
        match = self.start(seed, map_index, seats)
        match.store(self._frames(seed, map_index, match.acting, True))
        return match

    def _frames(self, seed: int, map_index: int, trees: Sequence[Program], shapes: bool) -> list[Frame]:
        games = np.array([(seed, self._levels[map_index], 1)], SCENARIO)
        return self.client.play(trees, games, self._limit, 1, shapes=shapes)[0].frames

    def seat(self, who: Opponent) -> Seat:
        """The bots of a duel are its built-in trees."""
        if isinstance(who, ListedPlayer):
            return super().seat(who)
        return (
            Seat(program=self.compiled(self._tree(who))) if self.is_duel or isinstance(who, Tree) else Seat()
        )

    def _tree(self, who: str | Tree) -> Tree:
        return who if isinstance(who, Tree) else self._rules.trees[self.opponent_name(who)]

    def scene(self) -> Json:
        return {"size": list(self._rules.declared.size), "background": "#101826", "images": {}}

    def warm_up(self) -> None:
        """It was started when it was loaded."""

    @classmethod
    @cache
    def repeats(cls) -> bool:
        """As it declares, if a few games bear that out, also when each follows another than before."""
        with suppress(GameError):  # Whatever plays it will meet the same fault, and report it.
            if not cls.client.rules.declared.repeats:
                return False
            game = cls()
            program, scenarios = (
                game.compiled(game.built_in_trees()[cls.baseline]),
                game.scenarios(_TRIAL_SEEDS),
            )
            first, again = (
                game._play(program, scenarios[::way], None, cls.ticks_per_snapshot) for way in (1, -1)
            )
            return first == again[::-1]
        return True

    @classmethod
    def describe_action(cls, action: Action) -> str:
        if not (cls.agent_noun and action.args):
            return super().describe_action(action)
        agent, *given = action.args
        return " ".join(map(str, (f"{cls.agent_noun} {agent}:", action.name, *given)))

    @classmethod
    def built_in_maps(cls) -> tuple[MapFile, ...]:
        return cls.client.rules.levels

    @classmethod
    def built_in_trees(cls) -> dict[str, Tree]:
        return dict(cls.client.rules.trees)


def program_game(name: str, command: Command) -> type[Game]:
    """Starts the program. Raises GameError unless it declares a game."""
    client = Client(name, command)
    rules, declared = client.rules, client.rules.declared
    is_duel = declared.players == 2
    purposes = {
        each: " ".join(map(str.strip, tree.tops()[0].comments)) or "A built-in tree."
        for each, tree in rules.trees.items()
    }
    opponents = purposes if is_duel else {"nobody": "This game has one player."}
    description = "A game that has not ended by then stops."
    limit = Field(
        default=declared.tick_limit, ge=1, le=MAX_TICKS, title="Tick limit", description=description
    )
    declarations = {
        "__module__": __name__,
        "client": client,
        "name": name,
        "title": declared.title if declared.title.casefold() == name else f"{declared.title} ({name})",
        "Settings": create_model("ProgramSettings", __base__=Schema, tick_limit=(int, limit)),
        "opponents": opponents,
        "default_opponent": next(iter(opponents)),
        "baseline": next(iter(rules.trees)),
        "has_winner": is_duel,
        "has_opponent": is_duel,
        "takes_maps": len(rules.levels) > 1,
        "agent_noun": declared.agent_noun,
        "ticks_per_second": declared.ticks_per_second,
        "features": rules.features,
        "ticks_per_snapshot": ceil(declared.tick_limit / _MOST_SNAPSHOTS),
    }
    return type(ProgramGame.__name__, (ProgramGame,), declarations)
