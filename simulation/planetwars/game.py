"""Planet Wars behind the common interface."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Self
from zlib import crc32

import numpy as np

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.game import (
    OUTCOME,
    Game,
    ListedPlayer,
    Opponent,
    Outcomes,
    RecordingFormat,
    Scenarios,
    Timeline,
)
from simulation.match import Conversation, Seat
from simulation.planetwars.authors_text import read_authors_text, write_authors_text
from simulation.planetwars.bot_export import to_bot
from simulation.planetwars.contest import ContestMatch
from simulation.planetwars.engine_state import EngineState
from simulation.planetwars.footage import FEATURES, TALLIES
from simulation.planetwars.generator import BUILT_IN_MAPS, generated_maps
from simulation.planetwars.kernels.engine import WHOLE_GAMES
from simulation.planetwars.maps import read_boards
from simulation.planetwars.match import PlanetWarsMatch
from simulation.planetwars.orders import describe, packed
from simulation.planetwars.playback import read_playback
from simulation.planetwars.settings import PlanetWarsSettings
from simulation.planetwars.style import PlanetWarsStyle
from simulation.planetwars.vocabulary import BOTS, PLAY_LIKE, vocabulary_of
from simulation.presets import PRESETS, Preset
from simulation.recording import Action
from simulation.schema import Json
from simulation.trees import Node, Program, Tree
from simulation.trees.interop import Form

_OPPONENTS_KEPT = 64


class PlanetWars(Game):
    name = "planetwars"
    title = "Planet Wars"
    Settings = PlanetWarsSettings
    style = PlanetWarsStyle()
    opponents = BOTS
    default_opponent = "expgenebot"
    baseline = "hand"
    studio_defaults = {"vocabulary": "extended"}
    presets = {
        **PRESETS,
        "paper": Preset(
            "The paper’s run",
            "The method, leaves, score and turn limit of Fernández-Ares et al. (2015).",
            {
                "population": 32,
                "generations": 200,
                "games": 30,
                "vocabulary": "paper",
                "fitness": "paper",
                "turn_limit": 1000,
            },
            method="gp",
        ),
    }
    has_winner = True
    ticks_per_second = 6
    features = FEATURES
    ticks_per_snapshot = 1
    agent_noun = "planet"
    how_moves_are_decided = (
        "The tree is ticked once a turn for each of the side's planets, in the order of their numbers. Each "
        "planet has an agent of its own, which starts afresh when the planet is taken. Every action that "
        "runs gives an order from the ships that are left, up to four orders a planet."
    )
    tree_forms = (
        Form(
            "authors",
            "The paper’s one-line text",
            ".txt",
            "text/plain",
            write_authors_text,
            read_authors_text,
        ),
        Form("bot", "Bot for the contest’s engine", ".py", "text/x-python", to_bot),
    )
    recording_formats = (RecordingFormat(lambda game, text, maps, seed: read_playback(text, game)),)

    settings: PlanetWarsSettings

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        self.vocabulary = vocabulary_of(self.settings.vocabulary)
        self._planets, self._boards = read_boards(self.maps)
        self._opposing = lru_cache(_OPPONENTS_KEPT)(self.seat)
        self._packed = lru_cache(_OPPONENTS_KEPT)(lambda listed: packed(listed.actions))
        self._programs: Mapping[str, Callable[[], Conversation]] = {}

    def with_programs(self, programs: Mapping[str, Callable[[], Conversation]]) -> Self:
        game = copy(self)
        game._programs = programs
        return game

    def check_opponent(self, opponent: Opponent | None) -> Opponent:
        is_program = isinstance(opponent, str) and opponent in self._programs
        return str(opponent) if is_program else super().check_opponent(opponent)

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        if scenarios.opponent in self._programs:
            seats = [Seat(program=program), self.seat(scenarios.opponent)]
            return np.array([self._play_program(seats, *each) for each in scenarios.games.tolist()], OUTCOME)
        return self.engine(program, scenarios).run(np.ascontiguousarray(scenarios.games), WHOLE_GAMES)

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        if scenarios.opponent in self._programs or scenarios.stop_tick == 0:
            return super().play_with_timelines(program, scenarios)
        engine, games = self.engine(program, scenarios), np.ascontiguousarray(scenarios.games)
        longest = self.settings.turn_limit + 1
        rows = np.empty((min(scenarios.stop_tick or longest, longest), len(FEATURES)))
        outcomes, timelines = np.zeros(len(games), OUTCOME), []
        for index in range(len(games)):
            outcomes[index] = engine.run(games[index : index + 1], WHOLE_GAMES, rows)[0]
            timelines.append(rows[: outcomes["ticks"][index]].copy())
        return outcomes, timelines

    def play_with_features(
        self, program: Program, scenarios: Scenarios, *, last_only: bool
    ) -> tuple[Outcomes, list[Timeline]]:
        outcomes, timelines = self.play_with_timelines(program, replace(scenarios, stop_tick=None))
        return outcomes, [each[-1 if last_only else 0 :] for each in timelines]

    def engine(self, program: Program, scenarios: Scenarios) -> EngineState:
        opponent = scenarios.opponent
        seats = [Seat(program=program), self._opposing(opponent)]
        engine = EngineState.of(self._boards, self.settings.turn_limit, seats)
        if isinstance(opponent, ListedPlayer):
            engine.follow(self._packed(opponent), strict=opponent.strict)
        return engine

    def play_with_digests(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[int]]:
        """Of both sides' final tallies."""
        if isinstance(scenarios.opponent, ListedPlayer) or scenarios.opponent in self._programs:
            return super().play_with_digests(program, scenarios)
        engine = self.engine(program, scenarios)
        games, outcomes, digests = (
            np.ascontiguousarray(scenarios.games),
            np.zeros(len(scenarios), OUTCOME),
            [],
        )
        tallies = [engine.state[name][0] for name in TALLIES]  # Views, which each game fills anew.
        for index, side in enumerate(games["side"].tolist()):
            outcomes[index] = engine.run(games[index : index + 1], WHOLE_GAMES)[0]
            digests.append(crc32(b"".join(each[n].tobytes() for each in tallies for n in (side, 3 - side))))
        return outcomes, digests

    @property
    def fitness_is_score(self) -> bool:
        return self.settings.fitness != "paper"

    def fitness(self, outcomes: Outcomes) -> float:
        if self.fitness_is_score:
            return super().fitness(outcomes)
        won, turns = outcomes["win"] > 0, outcomes["ticks"]
        wins = won.sum()
        speed = wins / (turns[won].sum() / (wins + 1) + 1)
        return float(wins + speed + turns[~won].sum() / (self.settings.turn_limit + 1))

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> PlanetWarsMatch:
        if chance:
            raise InputError("Planet Wars has no chance events", field="chance")
        start = self._boards, self.settings.turn_limit, seed, map_index, seats
        if any(seat.bot in self._programs for seat in seats):
            return ContestMatch(*start, self.maps[map_index].name, self._planets[map_index], self._programs)
        return PlanetWarsMatch(*start)

    def scene(self) -> Json:
        maps = zip(self.maps, self._planets, strict=True)
        return {
            "maps": [
                {"name": file.name, "planets": [each._asdict() for each in planets]} for file, planets in maps
            ]
        }

    def warm_up(self) -> None:
        self.start(0, 0, [Seat(actions=())] * 2)

    @classmethod
    def built_in_maps(cls) -> tuple[MapFile, ...]:
        return generated_maps()

    @classmethod
    def further_maps(cls) -> tuple[MapFile, ...]:
        return generated_maps(first=BUILT_IN_MAPS + 1)

    @classmethod
    def built_in_trees(cls) -> dict[str, Tree]:
        bots = {name: Tree(Node(PLAY_LIKE.name, args=(("bot", name),))) for name in BOTS}
        return super().built_in_trees() | bots

    @classmethod
    def describe_action(cls, action: Action) -> str:
        return describe(action)

    def _play_program(
        self, seats: list[Seat], seed: int, map_index: int, side: int
    ) -> tuple[float, int, int, bool]:
        match = self.start(seed, map_index, seats if side == 1 else seats[::-1])
        while not match.over:
            match.advance(1)
        result = match.result()
        return match.score(side), result.ticks, {0: 0, side: 1}.get(result.winner or 0, -1), False
