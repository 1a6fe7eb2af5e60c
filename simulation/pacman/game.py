"""Pac-Man behind the common interface."""

from collections.abc import Mapping, Sequence

import numpy as np

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.game import OUTCOME, Game, Outcomes, RecordingFormat, Scenarios
from simulation.match import Match, Seat
from simulation.pacman.board import read_board
from simulation.pacman.competition_replay import is_competition_replay, read_competition_replay
from simulation.pacman.controls import PacManControls
from simulation.pacman.engine import play_games
from simulation.pacman.footage import FEATURES
from simulation.pacman.ghosts import TEAMS
from simulation.pacman.leaves import vocabulary_of
from simulation.pacman.match import PacManMatch, team_number
from simulation.pacman.moments import Moments
from simulation.pacman.observer import PacManObserver
from simulation.pacman.policy import Policies
from simulation.pacman.settings import PacManSettings
from simulation.pacman.stepper import new_state
from simulation.pacman.style import PacManStyle
from simulation.presets import PRESETS, Preset
from simulation.recorder import record_match
from simulation.recording import Action, Player, Recording
from simulation.schema import Json
from simulation.trees import Program, compile_tree


def _read_replay(kind: type["PacMan"], text: str, maps: Sequence[MapFile], seed: int) -> Recording | None:
    if not is_competition_replay(text):
        return None
    if not maps:
        raise InputError(
            "a replay from the competition does not hold its mazes: give them with --maps, "
            "or upload them as a map set and choose that"
        )
    game = kind(maps=maps)
    return read_competition_replay(text, game, game.board.tables)


class PacMan(Game):
    name = "pacman"
    title = "Pac-Man"
    Settings = PacManSettings
    Controls = PacManControls
    Observer = PacManObserver
    style = PacManStyle()
    opponents = TEAMS
    default_opponent = "communicating"
    baseline = "hand"
    studio_defaults = {"vocabulary": "extended", "games": 32}
    presets = {
        **PRESETS,
        "paper": Preset(
            "The paper’s run",
            "The method and leaves of Zhang et al. (2018).",
            {"population": 100, "generations": 100, "games": 100, "vocabulary": "paper"},
            method="ebt-hc",
        ),
    }
    has_winner = False
    ticks_per_second = 25
    how_moves_are_decided = (
        "The tree is ticked once a game tick, and each tick starts with no target. A `Close` condition that "
        "succeeds makes its ghost the target, and a leaf that fails changes nothing. The last action to "
        "succeed sets Pac-Man's direction. Habits that run one after another add up their weights for each "
        "open way, and she takes the heaviest. With no action, she goes straight on while she can."
    )
    features = FEATURES
    ticks_per_snapshot = 12
    recording_formats = (RecordingFormat(_read_replay),)

    settings: PacManSettings

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        self.board = read_board(self.maps)
        self.vocabulary = vocabulary_of(self.settings)
        self._policies = Policies(self.settings)

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        state = new_state(team_number(str(scenarios.opponent)), self.settings.tick_limit)
        outcomes = np.zeros(len(scenarios), OUTCOME)
        games = np.ascontiguousarray(scenarios.games)
        bot = (program.code, program.new_memory(), self._policies.of(program), self._policies.offsets)
        play_games(state, self.board.tables, bot, games, outcomes)
        return outcomes

    def play_key(self, program: Program) -> bytes:
        return self._policies.of(program).tobytes() or program.key

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> Match:
        return PacManMatch(self.board.tables, self.settings.tick_limit, seed, seats, chance)

    def scene(self) -> Json:
        return self.board.scene()

    def warm_up(self) -> None:
        program = compile_tree(self.built_in_trees()[self.baseline], self.vocabulary)
        self.play(program, self.scenarios([]))
        match = self.start(0, 0, [Seat(program=program), Seat(bot=self.default_opponent)])
        players = [Player(name="", kind="tree"), self.bot_player(self.default_opponent)]
        recording = record_match(self, match, players, seed=0, map_index=0, ticks=2)
        moments = Moments.of(recording)
        moments.headings(program)
        moments.team_likelihoods()
        self.style.tallies(self, recording, 1)

    def maps_played(self, map_index: int) -> tuple[MapFile, ...]:
        return self.maps

    def map_choices(self) -> int:
        """Every game starts on the first maze, and goes through the others level by level."""
        return 1
