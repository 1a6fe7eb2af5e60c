"""The interface of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from simulation.chance import MAX_SEED
from simulation.controls import Controls as GameControls
from simulation.errors import InputError, known_name, quoted
from simulation.files import MapFile
from simulation.files.shipped import Example, find_tree, shipped_maps, shipped_trees
from simulation.match import Conversation, Match, Seat
from simulation.observing import Observer as GameObserver
from simulation.presets import PRESETS, Preset
from simulation.recording import Action, Player, Recording
from simulation.schema import Json, Schema
from simulation.style import Style
from simulation.tempo import Pacer
from simulation.trees import Program, Tree, Vocabulary, compile_tree, read_tree
from simulation.trees.interop import Form

SCENARIO = np.dtype([("seed", np.int64), ("map", np.int64), ("side", np.int64)])
"""`map` indexes `Game.maps`, and `side` is the player, 1 or 2, that the tree plays."""
OUTCOME = np.dtype([("score", np.float64), ("ticks", np.int64), ("win", np.int64), ("failed", np.int64)])
"""For the tree: `win` is 1 for a win, -1 for a loss, and otherwise 0.

`failed` is 1 if the game ended because a strict ListedPlayer's action was infeasible.
"""

Outcomes = NDArray[np.void]
Timeline = NDArray[np.float64]
"""A row after every `Game.ticks_per_snapshot` ticks, and a column for each of `Game.features`."""

_SNAPSHOTS_AT_ONCE = 50
_TICKS_AT_ONCE = 250
_PROGRAMS_KEPT = 256


@dataclass(frozen=True, eq=False)
class ListedPlayer:
    """Replays an Action Time-List. It hashes by identity, so that a game can cache its packed form."""

    actions: Sequence[Action]
    strict: bool
    """Whether an infeasible action ends the game with failure. Otherwise it is skipped."""


Opponent = str | Tree | ListedPlayer
"""A str is the name of one of the game's bots."""


@dataclass(frozen=True, eq=False)
class Scenarios:
    """Games to play against one opponent: an array of SCENARIO."""

    opponent: Opponent
    games: NDArray[np.void]
    stop_tick: int | None = None
    """`Game.play_with_timelines` stops a game that has played this many ticks."""

    def __len__(self) -> int:
        return len(self.games)

    def __getitem__(self, part: slice) -> Self:
        return replace(self, games=self.games[part])


class RecordingFormat(NamedTuple):
    """One of a game's own. Each function is first given the game's class."""

    read: Callable[[Any, str, Sequence[MapFile], int], Recording | None]
    """Converts and verifies a text, or gives None if it is not in this format. The maps and the seed are
    for a file without its own."""
    write: Callable[[Any, Recording], str] | None = None
    """For a CSV of actions."""


class Game(ABC):
    """A game under given settings, on given maps. Instances are immutable and safe to share by threads."""

    name: ClassVar[str]
    title: ClassVar[str]
    Settings: ClassVar[type[Schema]]
    opponents: ClassVar[Mapping[str, str]]
    """Each built-in opponent's name and help."""
    default_opponent: ClassVar[str]
    baseline: ClassVar[str]
    """The built-in tree that results are shown beside."""
    has_winner: ClassVar[bool]
    """Whether a game ends in a win, a draw or a loss. The next two follow from it, unless declared."""
    is_duel: ClassVar[bool]
    """Whether the opponent can be one of its own trees, or a list of actions."""
    sides: ClassVar[tuple[int, ...]]
    """The players whose part a tree or a person can take."""
    studio_defaults: ClassVar[Mapping[str, Json]] = {}
    """What suits the default method in this game, such as a vocabulary, `games` or `generations`."""
    presets: ClassVar[Mapping[str, Preset]] = PRESETS
    has_opponent: ClassVar[bool] = True
    """If not, its one opponent is a name and no more."""
    takes_maps: ClassVar[bool] = True
    """If not, its one built-in map is a name and no more."""
    level_score: ClassVar[float | None] = None
    """Where a duel's score measures the lead, that of a game in which neither side has one."""
    plays_by_tick: ClassVar[bool] = True
    """If not, it plays only whole games: a match takes no posted action, and cannot consult a tree."""
    held_out_games: ClassVar[int] = 1_000
    """How many games are played to score a run's result."""
    ticks_per_second: ClassVar[int]
    features: ClassVar[tuple[str, ...]]
    """The names of the columns of a snapshot."""
    ticks_per_snapshot: ClassVar[int]
    Controls: ClassVar[type[GameControls[Any]] | None] = None
    """For a game that a person can play."""
    Observer: ClassVar[type[GameObserver] | None] = None
    """For a game whose trees can be learnt from a player's decisions."""
    pacer: ClassVar[Pacer[Any] | None] = None
    """For a game whose trees can take on a player's tempo."""
    style: ClassVar[Style[Any]] = Style()
    agent_noun: ClassVar[str] = ""
    """What a side's tree is ticked for, such as "planet", if it is ticked for several agents."""
    how_moves_are_decided: ClassVar[str] = (
        "The tree is ticked once a game tick. The last action to succeed in a tick decides the move. "
        "If none does, the game's first move is played."
    )
    """For whoever writes the leaves again in another engine."""
    agent_names: ClassVar[tuple[str, ...]] = ()
    """If the noun and a number do not say enough."""
    tree_forms: ClassVar[tuple[Form, ...]] = ()
    """The forms that only this game's trees can be written in."""
    recording_formats: ClassVar[tuple[RecordingFormat, ...]] = ()
    recording_version: ClassVar[Literal[1, 2]] = 1
    """2 if its actions can have real numbers as arguments."""

    vocabulary: Vocabulary

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "has_winner" in vars(cls) or (hasattr(cls, "has_winner") and not hasattr(cls, "sides")):
            cls.is_duel = vars(cls).get("is_duel", cls.has_winner)
            cls.sides = vars(cls).get("sides", (1, 2) if cls.is_duel else (1,))

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        self.settings = self.Settings.checked(settings or {})
        self.maps = tuple(maps) or self.built_in_maps()

    @cached_property
    def compiled(self) -> Callable[[Tree], Program]:
        """A tree's program. A search that races asks for the same trees again and again."""
        # Caching a method would make a cycle, and a game's large tables would outlive it.
        return lru_cache(_PROGRAMS_KEPT)(partial(compile_tree, vocabulary=self.vocabulary))

    @classmethod
    def opposing_kind(cls) -> "type[Game] | None":
        """The game whose trees can be the opponent. Where the sides differ, each is a game of its own."""
        return cls if cls.is_duel else None

    @property
    def opposing(self) -> "Game":
        """That game under these rules and on these maps, or else this one."""
        return self

    def seated(self, player: int) -> "Game":
        """The game that this player's tree is written for."""
        return self if player in self.sides else self.opposing

    @classmethod
    def opposing_trees(cls) -> dict[str, Tree]:
        """The built-in trees that can be the opponent."""
        kind = cls.opposing_kind()
        return kind.built_in_trees() if kind else {}

    @abstractmethod
    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        """An OUTCOME for each scenario."""

    @abstractmethod
    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> Match:
        """A new game. Given `chance`, the world follows that list in place of its random stream."""

    def start_recording(self, seed: int, map_index: int, players: Sequence[Opponent]) -> Match:
        """A new game that is to be written down."""
        first, second = players
        return self.start(seed, map_index, [self.opposing.seat(first), self.seat(second)])

    @abstractmethod
    def scene(self) -> Json:
        """What the renderer draws that never changes."""

    @abstractmethod
    def warm_up(self) -> None:
        """Compile every kernel, or load it from the cache."""

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        """Also the timeline of the tree's side in each game. A game may override this with a faster way."""
        outcomes = np.zeros(len(scenarios), OUTCOME)
        timelines = []
        seats = [Seat(program=program), self.seat(scenarios.opponent)]
        for index, (seed, map_index, side) in enumerate(scenarios.games.tolist()):
            match = self.start(seed, map_index, seats if side == 1 else seats[::-1])
            timeline, failed = self._watch(match, side, scenarios)
            result = match.result()
            win = 0 if not result.winner else 1 if result.winner == side else -1
            outcomes[index] = result.score or 0, result.ticks, win, failed
            timelines.append(timeline)
        return outcomes, timelines

    def play_with_features(
        self, program: Program, scenarios: Scenarios, *, last_only: bool
    ) -> tuple[Outcomes, list[Timeline]]:
        """Also the features of the tree's side after every tick of each game, or only after the last."""
        timelines = []
        seats = [Seat(program=program), self.seat(scenarios.opponent)]
        for seed, map_index, side in scenarios.games.tolist():
            match = self.start(seed, map_index, seats if side == 1 else seats[::-1])
            parts = [np.empty((0, len(self.features)))]
            while not match.over:
                parts.append(match.advance(_TICKS_AT_ONCE).features(side))
            timelines.append(np.concatenate(parts)[-1 if last_only else 0 :])
        return self.play(program, scenarios), timelines

    def play_with_digests(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[int]]:
        """Also a checksum of how each game went for the tree's side, to tell repeats from other games."""
        outcomes, timelines = self.play_with_timelines(program, scenarios)
        return outcomes, [crc32(timeline.tobytes()) for timeline in timelines]

    def _watch(self, match: Match, side: int, scenarios: Scenarios) -> tuple[Timeline, bool]:
        """Play a match out. Gives one side's timeline, and whether a listed action failed."""
        every, stop = self.ticks_per_snapshot, scenarios.stop_tick
        can_fail = isinstance(scenarios.opponent, ListedPlayer) and scenarios.opponent.strict
        stride = every if can_fail else every * _SNAPSHOTS_AT_ONCE  # A failure loses its stride's footage.
        parts = [np.empty((0, len(self.features)))]
        while not match.over and (played := match.result().ticks) != stop:
            try:
                footage = match.advance(stride if stop is None else min(stride, stop - played))
            except InputError:
                return np.concatenate(parts), True
            parts.append(footage.features(side)[every - 1 :: every])
        return np.concatenate(parts), False

    def with_programs(self, programs: Mapping[str, Callable[[], Conversation]]) -> Self:
        """This game with more bots, by name. Each is a program, which a call starts for one game."""
        raise InputError(f"{self.title} has no protocol by which a program could be a player")

    def seat(self, who: Opponent) -> Seat:
        """For an opponent."""
        if isinstance(who, ListedPlayer):
            return Seat(actions=who.actions, strict=who.strict)
        if isinstance(who, str):
            return Seat(bot=who)
        return Seat(program=compile_tree(who, self.opposing.vocabulary))

    @property
    def fitness_is_score(self) -> bool:
        """Whether `fitness` is just the mean score."""
        return type(self).fitness is Game.fitness

    def fitness(self, outcomes: Outcomes) -> float:
        """What a search maximises, from one tree's games."""
        return float(outcomes["score"].mean())

    def play_key(self, program: Program) -> bytes:
        """Programs with equal keys must play alike. Only one of them is evaluated."""
        return program.key

    @classmethod
    def stores_frames(cls, recording: Recording) -> bool:
        """Whether a recording is only shown, and not played again."""
        return False

    def bot_player(self, name: str) -> Player:
        """How a recording names one of `opponents`."""
        return Player(name=name, kind="bot")

    def maps_played(self, map_index: int) -> tuple[MapFile, ...]:
        """The maps that a recording of one game must carry. On them it is map 0."""
        return (self.maps[map_index],)

    def map_choices(self) -> int:
        """How many maps a game can start on."""
        return len(self.maps)

    @classmethod
    def repeats(cls) -> bool:
        """Whether the same seed and players always give the same game. If not, no run can be repeated."""
        return True

    @classmethod
    def check_new_map(cls, text: str) -> None:
        """Refuse a likely slip in a map as it comes in. Maps that were stored with it still play."""
        return

    @classmethod
    def import_tree(cls, text: str) -> Tree | None:
        """Read a tree in a form of this game's own, or None if `text` is in none."""
        return next(filter(None, (form.read(text) for form in cls.tree_forms if form.read)), None)

    @classmethod
    def check_arguments(cls, actions: Iterable[Action]) -> None:
        """Keep real numbers from a game whose actions take none."""
        for action in actions if cls.recording_version < 2 else ():
            if float in map(type, action.args):
                cause = f"the arguments of {quoted(action.name)} should be whole numbers or text"
                raise InputError(cause, field=f"tick {action.tick}")

    @classmethod
    def describe_action(cls, action: Action) -> str:
        """A line for a list of actions."""
        return " ".join(map(str, (action.name, *action.args)))

    @classmethod
    def examples(cls) -> Sequence[Example]:
        """The recordings that ship with the game."""
        return ()

    @classmethod
    def built_in_map(cls, name: str) -> MapFile:
        """By its name, with or without the file's ending."""
        by_stem = {Path(each.name).stem: each for each in cls.built_in_maps()}
        return by_stem[known_name("map", name.removesuffix(".txt"), by_stem, field="map")]

    @classmethod
    def built_in_maps(cls) -> tuple[MapFile, ...]:
        return shipped_maps(cls.__module__)

    @classmethod
    def further_maps(cls) -> tuple[MapFile, ...]:
        """Maps to test runs on, like the built-in ones but none of them, if the game can make any."""
        return ()

    @classmethod
    def built_in_trees(cls) -> dict[str, Tree]:
        return dict(shipped_trees(cls.__module__))

    def read_tree(self, text: str) -> Tree:
        """A tree in any form, checked for this game."""
        return self.vocabulary.check(self.import_tree(text) or read_tree(text))

    def load_tree(self, name_or_path: str) -> Tree:
        """The tree in a file, or else a built-in one. Not for names from the web: it reads any path."""
        return find_tree(name_or_path, self.built_in_trees(), self.read_tree)

    def check_opponent(self, opponent: Opponent | None) -> Opponent:
        """A name is that of a bot, or of one of `opposing_trees`."""
        if opponent is None or isinstance(opponent, str):
            name = self.opponent_name(opponent)
            if name in self.opponents:
                return name
            opponent = self.opposing_trees()[name]
        if not (self.opposing_kind() if isinstance(opponent, Tree) else self.is_duel):
            what = "a tree" if isinstance(opponent, Tree) else "a list of actions"
            raise InputError(f"{what} cannot be the opponent in {self.title}", field="opponent")
        with self.reading_opponent() as opposing:
            return opposing.vocabulary.check(opponent) if isinstance(opponent, Tree) else opponent

    @contextmanager
    def reading_opponent(self) -> Iterator["Game"]:
        """Gives `opposing`. Where the sides differ, a fault in a tree also says which side it must play."""
        try:
            yield self.opposing
        except InputError as error:
            if self.opposing is not self and error.line:
                error.cause += f" (the opponent should be a tree for {self.opposing.title})"
                error.field = "opponent"
            raise

    def opponent_name(self, name: str | None) -> str:
        """The name of a bot or of one of `opposing_trees`, as the game spells it."""
        if not self.has_opponent and name and name not in self.opponents:
            raise InputError(f"{self.title} has one player, so it takes no opponent", field="opponent")
        known = dict.fromkeys([*self.opponents, *self.opposing_trees()])
        return known_name("opponent", name or self.default_opponent, known, field="opponent")

    def scenarios(
        self, seeds: Sequence[int] | NDArray[np.int64], opponent: Opponent | None = None
    ) -> Scenarios:
        """One game a seed. In a duel the sides alternate; the maps take turns."""
        if len(seeds) and not 0 <= np.min(seeds) <= np.max(seeds) <= MAX_SEED:
            raise InputError(f"should be between 0 and {MAX_SEED}", field="seed")
        sides = len(self.sides)
        turns = np.arange(len(seeds))
        games = np.zeros(len(seeds), SCENARIO)
        games["seed"] = seeds
        games["side"] = 1 + turns % sides
        games["map"] = turns // sides % self.map_choices()
        return Scenarios(self.check_opponent(opponent), games)
