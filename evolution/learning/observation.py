"""Setting up a run that learns a tree from recordings."""

from collections.abc import Iterator, Mapping, Sequence

from evolution.gameplays import HELD_OUT_SHARE, Gameplay, usable
from evolution.learning.judge import observer_of
from evolution.learning.task import Learning, Observed
from evolution.methods import LEARNER
from evolution.spec import RunSpec
from evolution.styles import habits_of
from simulation.errors import InputError, reading
from simulation.games import game_class, load_game
from simulation.observing import Choices
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree, to_text

FEWEST_DECISIONS = 3


def learning_spec(
    gameplays: Sequence[Gameplay],
    *,
    tree: Tree | None = None,
    tree_name: str = "tree",
    method: str | None = None,
    opponent: str | None = None,
    opponent_tree: Tree | None = None,
    seed: int = 0,
    settings: Mapping[str, Json] | None = None,
    limits: Mapping[str, str] | None = None,
    tempo: bool = False,
) -> RunSpec:
    """If no whole gameplay is held out, the last quarter of the play is.

    `tree` is for the search to start from. `opponent` is only for scoring and watching the result.
    """
    if tempo:
        raise InputError(
            "applies to matching timelines, and here a tree is learnt from decisions", field="tempo"
        )
    gameplays, left_out = usable(gameplays)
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
        opponent_tree=opponent_tree,
        seed=seed,
        settings={**first.settings, **(settings or {}), **observer.rules},
        maps=first.maps,
        seed_trees=[to_text(tree)] if tree else (),
        tree_name=tree_name if tree else "",
        limits=limits,
        task=Learning(
            player=title,
            sources=sources,
            player_scores=scores,
            seen=observer.seen(),
            habits=habits_of(zip(recordings, sides, strict=True)),
            left_out=left_out,
        ),
    )


def _recordings(gameplays: Sequence[Gameplay]) -> list[Recording]:
    recordings: list[Recording] = []
    for name, content, *_ in gameplays:
        with reading(name):
            if not isinstance(content, Recording):
                raise InputError("a timeline holds no decisions to learn from; give recordings")
            if recordings and content.game != recordings[0].game:
                raise InputError(f"is a recording of {content.game}, not of {recordings[0].game}")
            recordings.append(content)
    return recordings


def _split(gameplays: Sequence[Gameplay], choices: Sequence[Choices]) -> tuple[Observed, ...]:
    parts = [(each.name, bool(each.held_out), own) for each, own in zip(gameplays, choices, strict=True)]
    if not any(held_out for _, held_out, _ in parts):
        parts = list(_with_end_held_out(parts))
    for name, _, each in parts:
        if (decisions := int(each.counts.all(axis=1).sum())) < FEWEST_DECISIONS:
            cause = f"holds {decisions} decisions, and it takes {FEWEST_DECISIONS}; give a longer game"
            raise InputError(cause, source=name)
    return tuple(Observed.counted(*each) for each in parts)


def _with_end_held_out(parts: Sequence[tuple[str, bool, Choices]]) -> Iterator[tuple[str, bool, Choices]]:
    cut = round(sum(len(each.situations) for *_, each in parts) * (1 - HELD_OUT_SHARE))
    for name, _, whole in parts:
        if 0 < cut < len(whole.situations):
            yield f"{name}, to tick {cut:,}", False, whole.part(slice(cut))
            yield f"{name}, from tick {cut:,}", True, whole.part(slice(cut, None))
        else:
            yield name, cut <= 0, whole
        cut -= len(whole.situations)
