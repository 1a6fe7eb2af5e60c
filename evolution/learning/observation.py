"""Setting up a run that learns a tree from recordings."""

from collections.abc import Mapping, Sequence
from math import ceil

from evolution.learning.judge import observer_of
from evolution.learning.task import Learning, Observed
from evolution.methods import LEARNER, SEARCHES
from evolution.objectives.mimicking import MAX_SOURCES
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay
from simulation.errors import InputError, known_name, reading
from simulation.games import game_class, load_game
from simulation.observing import Choices
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree, to_text
from simulation.trees.parameters import parameters_of

HELD_OUT_GAMES_SHARE = 0.2
HELD_OUT_TICKS_SHARE = 0.3
FEWEST_DECISIONS = 3


def learns(gameplays: Sequence[Gameplay], method: str | None, tree: Tree | None) -> bool:
    """Whether mimicking these means learning a tree, as against tuning one."""
    if not _observable(gameplays):
        return (method or "").casefold() == LEARNER  # Which `learning_spec` then refuses, with the cause.
    if method:
        return not SEARCHES[known_name("method", method, SEARCHES, field="method")].tunes
    return not (tree and parameters_of(tree))


def learning_spec(
    gameplays: Sequence[Gameplay],
    *,
    tree: Tree | None = None,
    tree_name: str = "tree",
    method: str | None = None,
    opponent: str | None = None,
    seed: int = 0,
    settings: Mapping[str, Json] | None = None,
    limits: Mapping[str, str] | None = None,
    tempo: bool = False,
) -> RunSpec:
    """Unless some gameplays are marked as held out, the last fifth is, or the end of a single one.

    `tree` is for the search to start from. `opponent` is only for scoring and watching the result.
    """
    if tempo:
        raise InputError("applies to a tree that matches timelines, and here decisions are", field="tempo")
    recordings = _recordings(gameplays)
    first = recordings[0]
    observer = observer_of(load_game(first.game, first.settings, first.maps))
    sides = [each.side for each in gameplays]
    sources = _split(gameplays, observer.read(list(zip(recordings, sides, strict=True))))
    title = gameplays[0].name + (f" and {len(gameplays) - 1} more" if len(gameplays) > 1 else "")
    recorded = first.players[sides[0] % 2].name
    scores = [each.result.score for each in recordings if each.result.score is not None]
    return RunSpec.build(
        game=first.game,
        method=method or LEARNER,
        opponent=opponent or (recorded if recorded in game_class(first.game).opponents else None),
        seed=seed,
        settings={**first.settings, **(settings or {}), **observer.rules},
        maps=first.maps,
        seed_trees=[to_text(tree)] if tree else (),
        tree_name=tree_name if tree else "",
        limits=limits,
        task=Learning(player=title, sources=sources, player_scores=scores, seen=observer.seen()),
    )


def _observable(gameplays: Sequence[Gameplay]) -> bool:
    first = gameplays[0].content if gameplays else None
    return isinstance(first, Recording) and game_class(first.game).Observer is not None


def _recordings(gameplays: Sequence[Gameplay]) -> list[Recording]:
    if not 0 < len(gameplays) <= MAX_SOURCES:
        raise InputError(f"should be 1 to {MAX_SOURCES}, not {len(gameplays)}", field="recordings")
    recordings: list[Recording] = []
    for name, content, *_ in gameplays:
        with reading(name):
            if not isinstance(content, Recording):
                raise InputError("a timeline holds no decisions to learn from; give recordings")
            if recordings and content.game != recordings[0].game:
                raise InputError(f"is a recording of {content.game}, not of {recordings[0].game}")
            if twin := next((n for n, each in enumerate(recordings) if _same_game(each, content)), -1) + 1:
                raise InputError(f"is the same game as {gameplays[twin - 1].name}; give each once")
            recordings.append(content)
    return recordings


def _same_game(one: Recording, other: Recording) -> bool:
    """Such a pair could be learnt from and tested on at once."""
    return one.result == other.result and all(
        first.actions == second.actions for first, second in zip(one.players, other.players, strict=True)
    )


def _split(gameplays: Sequence[Gameplay], choices: Sequence[Choices]) -> tuple[Observed, ...]:
    marks = [each.held_out for each in gameplays]
    if all(marks):
        raise InputError("every recording is held out, so there is none to learn from", field="held_out")
    parts = list(zip((each.name for each in gameplays), marks, choices, strict=True))
    if len(parts) == 1:
        name, _, whole = parts[0]
        cut = round(len(whole.situations) * (1 - HELD_OUT_TICKS_SHARE))
        start, end = whole.part(slice(cut)), whole.part(slice(cut, None))
        parts = [(f"{name}, to tick {cut:,}", False, start), (f"{name}, from tick {cut:,}", True, end)]
    elif not any(marks):
        learnt_from = len(parts) - ceil(len(parts) * HELD_OUT_GAMES_SHARE)
        parts = [(name, n >= learnt_from, each) for n, (name, _, each) in enumerate(parts)]
    for name, _, each in parts:
        if (decisions := int(each.counts.all(axis=1).sum())) < FEWEST_DECISIONS:
            cause = f"holds {decisions} decisions, and it takes {FEWEST_DECISIONS}; give a longer game"
            raise InputError(cause, source=name)
    return tuple(Observed.counted(*each) for each in parts)
