"""What Pac-Man did on each tick of a recording, beside what any tree would have made her do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.observing import Choices, Intents, Ticks
from simulation.pacman.ghosts import TEAMS
from simulation.pacman.maze import MOVE_NAMES, NEUTRAL
from simulation.pacman.moments import IDLE, Moments
from simulation.pacman.people import HABITS
from simulation.pacman.policy import Policies
from simulation.pacman.settings import PacManSettings
from simulation.pacman.state import BRIEF
from simulation.pacman.steering import NO_INTENT
from simulation.pacman.style import play_tallies, tallies_of
from simulation.pacman.tables import ANY_PILL, NO_NODE
from simulation.recording import Recording
from simulation.schema import Json, Schema
from simulation.style import Tallies
from simulation.trees import Node, Program, parse_text
from simulation.watching import ReplayingObserver, Watched

if TYPE_CHECKING:
    from simulation.game import Game, Scenarios

_TICKS_KEPT = 200_000  # About 120 MB. Longer play is replayed whenever it is needed.
_STRAIGHT, _NEAREST = "Always go straight", "Nearest pill"


def _never_back(habit: str) -> Node:
    return parse_text(f"sequence\n  avoidTurningBack(weight=30)\n  {habit}").root


class _Seen(Schema):
    map_sets: list[tuple[MapFile, ...]]
    games: list[tuple[int, dict[str, Json]]]
    """Each one's maps, as a position in `map_sets`, and the rest of its recording."""


class PacManObserver(ReplayingObserver):
    idle = NO_INTENT
    baselines: ClassVar = {_STRAIGHT: NO_INTENT, _NEAREST: ANY_PILL}
    baseline_trees: ClassVar = {_STRAIGHT: Node("fail"), _NEAREST: Node("moveToEatAnyPill")}
    junction_baselines: ClassVar = {
        "Straight on, else the first way that is not back": _never_back("keepOn"),
        "The nearest pill, never turning back": _never_back("seekPillAhead(steps=200)"),
    }
    real_choices = "at junctions, and wherever the player or the tree turns back"
    rules: ClassVar = {"vocabulary": "all"}
    habits = HABITS

    def __init__(self, settings: PacManSettings) -> None:
        self._policies = Policies(settings)
        self.recall({"map_sets": [], "games": []})

    def read(self, gameplays: Sequence[tuple[Recording, int]]) -> list[Choices]:
        if any(side != 1 for _, side in gameplays):
            raise InputError("only player 1 can be learnt from", field="side")
        map_sets = list(dict.fromkeys(each.maps for each, _ in gameplays))
        unread: Json = {"maps": True, "checkpoints": True, "players": {"__all__": {"tree"}}}
        games = [(map_sets.index(r.maps), r.model_dump(mode="json", exclude=unread)) for r, _ in gameplays]
        self.recall({"map_sets": map_sets, "games": games})
        return [self.watch(number).choices for number in range(len(games))]

    def seen(self) -> Json:
        return self._seen.model_dump(mode="json")

    def recall(self, seen: Json) -> None:
        self._seen = _Seen.checked(seen)
        self._kept: dict[int, _Watched] = {}

    def intents(self, program: Program) -> Intents:
        policy = self._policies.of(program)
        if not len(policy):
            raise InputError("only plain selectors, sequences and the paper's leaves can be learnt")
        return policy

    def watch(self, number: int) -> "_Watched":
        if watched := self._kept.get(number):
            return watched
        maps, recording = self._seen.games[number]
        watched = _Watched(Moments.of(Recording.checked(recording | {"maps": self._seen.map_sets[maps]})))
        if sum(len(each.moments.states) for each in [watched, *self._kept.values()]) <= _TICKS_KEPT:
            self._kept[number] = watched
        return watched

    def tallies(self, game: "Game", number: int, ticks: range) -> Tallies:
        moments = self.watch(number).moments
        shots = np.concatenate([moments.before[[ticks.start]], moments.after[ticks]], dtype=BRIEF)
        return tallies_of(game, moments.tables, shots)

    def play(self, game: "Game", program: Program, scenarios: "Scenarios") -> list[Tallies]:
        return play_tallies(game, program, scenarios)

    def likeliest_opponent(self, numbers: Sequence[int]) -> str:
        likelihoods = np.sum([self.watch(each).moments.team_likelihoods() for each in numbers], axis=0)
        return list(TEAMS)[int(likelihoods.argmax())]


class _Watched(Watched):
    def __init__(self, moments: Moments) -> None:
        self.moments, before = moments, moments.before
        maze, node, move = before["maze"], before["pacman"], before["move"]
        self._at_junction = moments.tables["exits"][maze, node, 2] != NO_NODE
        self._made = moments.after["heading"]
        self._back = np.where(move == NEUTRAL, before["stopped_facing"], move) ^ 2
        self._unsteered = np.where(moments.tables["neighbour"][maze, node, move] != NO_NODE, move, NEUTRAL)
        self.junctions = self._at_junction & (self._made != NEUTRAL)
        headings = np.column_stack([np.tile(np.arange(IDLE), (len(move), 1)), self._unsteered])
        made, back = self._made[:, None], self._back[:, None]
        counts = self._at_junction[:, None] | (made == back) | (headings == back)
        # Nobody can tell at which corner a pause will come, so pauses are matched as a style.
        is_pause = (made == NEUTRAL) | (np.arange(IDLE + 1) == NEUTRAL)
        self.choices = Choices(np.arange(len(move)), (headings == made) | (is_pause & ~counts), counts)

    def part(self, ticks: Ticks) -> Self:
        return type(self)(self.moments.part(ticks))

    def intents(self, program: Program) -> Intents:
        return self.moments.headings(program)

    def weights(self, program: Program) -> NDArray[np.float64]:
        return self.moments.weights(program)

    def difference(self, tick: int, intent: int) -> str:
        def words(move: int, going: str, turning: str, standing: str) -> str:
            if move == NEUTRAL:
                return standing
            return f"{turning if move == self._back[tick] else going} {MOVE_NAMES[move].lower()}"

        heading = self._unsteered[tick] if intent == IDLE else intent
        did = words(self._made[tick], "went", "turned back", "stood still")
        would = words(heading, "go", "turn back", "stand still")
        where = "At a junction" if self._at_junction[tick] else "In a corridor"
        return f"{where} the player {did}, and the ghost would {would}."
