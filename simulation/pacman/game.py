"""Pac-Man's two sides, each behind the common interface."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from simulation.errors import InputError, known_name
from simulation.files import MapFile
from simulation.files.shipped import shipped_trees
from simulation.game import OUTCOME, Game, Outcomes, RecordingFormat, Scenarios
from simulation.match import Match, Seat
from simulation.pacman.board import read_board
from simulation.pacman.competition_replay import is_competition_replay, read_competition_replay
from simulation.pacman.controls import PacManControls
from simulation.pacman.engine import Records, play_games
from simulation.pacman.footage import FEATURES
from simulation.pacman.ghost_side import leaves as ghost_leaves
from simulation.pacman.ghosts import SCRIPTED, TEAMS
from simulation.pacman.leaves import vocabulary_of
from simulation.pacman.match import PacManMatch, team_number
from simulation.pacman.moments import Moments
from simulation.pacman.observer import PacManObserver
from simulation.pacman.policy import Policies
from simulation.pacman.settings import GhostSettings, PacManSettings
from simulation.pacman.state import GHOST_NAMES
from simulation.pacman.stepper import new_state, new_team
from simulation.pacman.style import PacManStyle
from simulation.presets import PRESETS, Preset
from simulation.recorder import record_match
from simulation.recording import Action, Player, Recording
from simulation.schema import Json
from simulation.trees import Program, Tree, compile_tree


def _read_replay(kind: type["PacMan"], text: str, maps: Sequence[MapFile], seed: int) -> Recording | None:
    if not is_competition_replay(text):
        return None
    if not maps:
        raise InputError(
            "a replay from the competition does not hold its mazes: upload them too, "
            "or give them to a command with --maps"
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

    @classmethod
    def opposing_kind(cls) -> type[Game]:
        return Ghosts

    @cached_property
    def opposing(self) -> Game:
        return Ghosts(self.settings.rules(), self.maps)

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        opponent = scenarios.opponent
        ghosts = self.opposing.compiled(opponent) if isinstance(opponent, Tree) else str(opponent)
        return self.play_against(program, ghosts, scenarios.games)

    def play_against(self, program: Program, ghosts: Program | str, games: Records) -> Outcomes:
        """`ghosts` is their tree, or the name of a team."""
        team = None if isinstance(ghosts, str) else new_team(ghosts, every_tick=False)
        state = new_state(
            team_number(ghosts) if isinstance(ghosts, str) else SCRIPTED, self.settings.tick_limit
        )
        outcomes = np.zeros(len(games), OUTCOME)
        bot = (program.code, program.new_memory(), self._policies.of(program), self._policies.offsets)
        play_games(state, self.board.tables, bot, team, np.ascontiguousarray(games), outcomes)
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


class Ghosts(Game):
    """The same rules from the other side. The ghosts are player 1, and their score is minus hers."""

    name = "pacman_ghosts"
    title = "Pac-Man’s ghosts"
    Settings = GhostSettings
    opponents = {
        "champion": "Pac-Man’s evolved tree, which counts its escapes and lures ghosts to power pills.",
        "hand": "Pac-Man’s hand-written baseline: flee, else hunt, else eat.",
    }
    default_opponent = "champion"
    baseline = "classic"
    studio_defaults = {"games": 32}
    has_winner = False
    ticks_per_second = PacMan.ticks_per_second
    agent_noun = "ghost"
    agent_names = ("Pac-Man", *GHOST_NAMES)
    how_moves_are_decided = (
        "The tree is ticked once a game tick for each ghost that is out of the lair, in their order. The "
        "last action to succeed sets the way that it takes if it stands at a junction. A ghost never turns "
        "back. With no action it goes straight on if it can, and else takes any way."
    )
    features = ("points", *FEATURES[1:])
    ticks_per_snapshot = PacMan.ticks_per_snapshot

    settings: GhostSettings

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        self.vocabulary = ghost_leaves.vocabulary_of(self.settings.vocabulary)
        self._pacman = PacMan(self.settings.rules(), self.maps)

    @classmethod
    def opposing_kind(cls) -> type[Game]:
        return PacMan

    @property
    def opposing(self) -> Game:
        return self._pacman

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        opponent = scenarios.opponent
        tree = opponent if isinstance(opponent, Tree) else self._bot(str(opponent))
        outcomes = self._pacman.play_against(self._pacman.compiled(tree), program, scenarios.games)
        outcomes["score"] = 0 - outcomes["score"]  # Negating would give -0.
        return outcomes

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> Match:
        ghosts, pacman = seats
        if pacman.bot and pacman.program is None:
            pacman = Seat(program=self._pacman.compiled(self._bot(pacman.bot)))
        tables, limit = self._pacman.board.tables, self.settings.tick_limit
        return PacManMatch(tables, limit, seed, [pacman, ghosts], chance, ghosts_first=True)

    def scene(self) -> Json:
        return self._pacman.scene()

    def warm_up(self) -> None:
        program = self.compiled(self.built_in_trees()[self.baseline])
        self.play(program, self.scenarios([]))
        self.start(0, 0, [Seat(program=program), Seat(bot=self.default_opponent)]).advance(1)
        self.start(0, 0, [Seat(actions=()), Seat(actions=())]).advance(1)

    def maps_played(self, map_index: int) -> tuple[MapFile, ...]:
        return self._pacman.maps_played(map_index)

    def map_choices(self) -> int:
        return self._pacman.map_choices()

    @classmethod
    def built_in_trees(cls) -> dict[str, Tree]:
        return dict(shipped_trees(ghost_leaves.__name__))

    def _bot(self, name: str) -> Tree:
        return PacMan.built_in_trees()[known_name("opponent", name, self.opponents, field="opponent")]
