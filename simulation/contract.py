"""What every game must do. Each check's docstring says what it holds a game to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.files import decode
from simulation.formats.recordings import read_recording
from simulation.game import Game
from simulation.hosting.blame import blamed
from simulation.match import Match, Seat
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Recording
from simulation.replay import Replay, record
from simulation.trees import Node, to_text

_SEED, _GAMES, _TICKS_A_LEAF, _MOST_MAPS = 7, 12, 40, 12
_ADVICE = "only start and step may change the state or draw random numbers"


class Subject:
    """A game, with its baseline and a game that this played."""

    def __init__(self, game: Game) -> None:
        self.game, self.tree = game, game.built_in_trees()[game.baseline]
        self.program = game.compiled(self.tree)

    @cached_property
    def recording(self) -> Recording:
        return record(self.game, self.tree, self.game.scenarios([_SEED]))

    def start(self, seat: Seat) -> Match:
        return self.game.start(_SEED, 0, [seat, Seat(bot=self.game.default_opponent)])


class Finding(NamedTuple):
    check: str
    rule: str
    fault: str | None


CHECKS: dict[str, Callable[[Subject], None]] = {}


def findings(game: Game) -> Iterator[Finding]:
    subject = Subject(game)
    for name, check in CHECKS.items():
        if check in (saving, moves) and not game.plays_by_tick:
            continue
        try:
            with blamed(game):
                check(subject)
            fault = None
        except InputError as error:
            fault = str(error)
        yield Finding(name, check.__doc__ or "", fault)


def _check(function: Callable[[Subject], None]) -> Callable[[Subject], None]:
    CHECKS[function.__name__] = function
    return function


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise InputError(cause)


@_check
def trees(subject: Subject) -> None:
    """Its built-in trees are valid, and play."""
    game = subject.game
    for name, tree in game.built_in_trees().items():
        _require(
            game.read_tree(to_text(tree)) == tree, f"the tree {name} changes when it is written and read"
        )
        game.play(game.compiled(tree), game.scenarios([_SEED]))


@_check
def determinism(subject: Subject) -> None:
    """A seed gives the same game again, in any order and on any thread."""
    game, scenarios = subject.game, subject.game.scenarios(range(_GAMES))
    one, two = (
        Evaluator(game, threads).run([Job(subject.tree, scenarios)])[0].tolist() for threads in (1, 2)
    )
    backwards = game.play(subject.program, replace(scenarios, games=scenarios.games[::-1].copy()))[::-1]
    for seed, outcomes in enumerate(zip(one, two, backwards.tolist(), strict=True)):
        ends = " and ".join(
            sorted({f"a score of {score:g} at tick {ticks}" for score, ticks, *_ in outcomes})
        )
        cause = "look for a clock, a generator that is not made from the seed, or state that outlives a game"
        _require(len(set(outcomes)) == 1, f"seed {seed} gave {ends}; {cause}")


@_check
def maps(subject: Subject) -> None:
    """Its maps or levels can be played."""
    game = subject.game
    for each in (*game.maps[:_MOST_MAPS], *game.further_maps()[:_MOST_MAPS]):
        alone = type(game)(game.settings.model_dump(mode="json"), [each])
        alone.play(subject.program, alone.scenarios([_SEED]))


@_check
def leaves(subject: Subject) -> None:
    """Every leaf runs, and asking it changes nothing."""
    game = subject.game
    scenarios = replace(game.scenarios([_SEED]), stop_tick=_TICKS_A_LEAF)
    for kind in game.vocabulary.leaves:
        if any(each.required for each in kind.arguments):
            continue
        both = Node("parallel", (Node("force", (Node(kind.name),)), subject.tree.root))
        try:
            Replay(record(game, replace(subject.tree, root=both), scenarios).without_trees())
        except InputError as error:
            advice = "" if " line " in error.cause or _ADVICE in error.cause else f"; {_ADVICE}"
            raise InputError(f"with {kind.name}, {error}{advice}") from None


@_check
def recording(subject: Subject) -> None:
    """A recording is the game that an evaluation plays, and survives its file."""
    game = subject.game
    for opponent in game.opponents:
        scenarios = game.scenarios([3], opponent)
        score, ticks, win, _ = game.play(subject.program, scenarios)[0].item()
        result = record(game, subject.tree, scenarios).result
        ours = (win, {1: 1, 2: -1, 0: 0}[result.winner or 0]) if game.has_winner else (score, result.score)
        _require(
            result.ticks == ticks and ours[0] == ours[1], f"the recorded game ended otherwise; {_ADVICE}"
        )
    stored = read_recording(decode(subject.recording.to_bytes(gzipped=True)))
    _require(stored == subject.recording, "the recording changed in its file")


@_check
def replay(subject: Subject) -> None:
    """A recording replays without its tree, and any part can be drawn in any order."""
    whole, bare = Replay(subject.recording), Replay(subject.recording.without_trees())
    end, middle = whole.ticks + 1, min(CHUNK_TICKS, whole.ticks // 2 + 2)
    late, frames = whole.frames(middle - 2, middle + 2), whole.frames(0, end + 8)
    _require(len(frames) == len(whole.visits(1, 0, end + 8)) == end, "there should be a frame for each tick")
    _require(late == frames[middle - 2 : middle + 2], f"a frame differs when drawn again; {_ADVICE}")
    _require(bare.frames(end - 1, end) == frames[-1:], f"the last frame differs without the tree; {_ADVICE}")


@_check
def features(subject: Subject) -> None:
    """Its timeline has a number for each feature."""
    game, ticks = subject.game, subject.recording.result.ticks
    shape = Replay(subject.recording).timeline(1).shape
    _require(shape == (ticks // game.ticks_per_snapshot, len(game.features)), f"the timeline is {shape}")


@_check
def saving(subject: Subject) -> None:
    """A restored state goes on alike, and consulting a tree changes nothing."""
    match = subject.start(Seat(program=subject.program))
    match.advance(20)
    saved, frame = match.save(), match.frame()
    match.consult(1, subject.program, subject.program.new_memory())
    _require(match.save() == saved, "consulting a tree changed the state")
    frames = match.advance(30).frames()
    match.restore(saved)
    _require((match.frame(), match.advance(30).frames()) == (frame, frames), f"it went otherwise; {_ADVICE}")


@_check
def moves(subject: Subject) -> None:
    """Its legal moves can be played."""
    match, played = subject.start(Seat(actions=[])), 0
    for turn in range(50):
        if actions := match.legal_actions(1):
            match.post(1, actions[turn * 7 % len(actions)])
        played += len(match.advance(1).actions(1))
    _require(played, "none was played")
