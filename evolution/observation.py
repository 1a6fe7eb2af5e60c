"""Setting up a run that learns a tree from recordings."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from evolution.gameplays import HELD_OUT_SHARE, Gameplay, usable
from evolution.methods import DEFAULT_METHOD, LEARNER
from evolution.objectives.decisions.evidence import observer_of
from evolution.objectives.decisions.task import Learning, Observed, Span
from evolution.spec import RunSpec
from evolution.styles import habits_of
from simulation.errors import InputError, reading
from simulation.game import Game
from simulation.games import game_class, load_game
from simulation.observing import Choices, Observer
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree, to_text
from simulation.watching import ReplayingObserver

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

    `tree` is for the search to start from. Without an `opponent`, it is the one that the player met.
    """
    if tempo:
        raise InputError(
            "applies to matching timelines, and here a tree is learnt from decisions", field="tempo"
        )
    gameplays, left_out = usable(gameplays)
    recordings = _recordings(gameplays)
    first = recordings[0]
    game = load_game(first.game, first.settings, first.maps)
    observer = observer_of(game)
    sides = [each.side for each in gameplays]
    sources = _sources(gameplays, observer, observer.read(list(zip(recordings, sides, strict=True))))
    title = gameplays[0].name + (f" and {len(gameplays) - 1} more" if len(gameplays) > 1 else "")
    scores = [each.result.score for each in recordings if each.result.score is not None]
    return RunSpec.build(
        game=first.game,
        method=method or usual_learner(game),
        opponent=opponent or _opponent(recordings, sides, observer, sources),
        opponent_tree=opponent_tree,
        seed=seed,
        settings={**first.settings, **observer.rules, **(settings or {})},
        maps=first.maps,
        seed_trees=[to_text(tree)] if tree else (),
        tree_name=tree_name if tree else "",
        limits=limits,
        task=Learning(
            player=title,
            names=tuple(each.name for each in gameplays),
            sources=sources,
            player_scores=scores,
            seen=observer.seen(),
            habits=habits_of(zip(recordings, sides, strict=True)),
            left_out=left_out,
        ),
    )


def usual_learner(game: Game) -> str:
    """Only the default method writes values, which are all the moves of some games."""
    return LEARNER if game.vocabulary.actions else DEFAULT_METHOD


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


def _opponent(
    recordings: Sequence[Recording], sides: Sequence[int], observer: Observer, sources: Sequence[Observed]
) -> str | None:
    """The bot that the games learnt from name, or else the one that best explains them."""
    numbers = [each.span.number for each in sources if each.span and not each.held_out] or [0]
    names = {recordings[n].players[sides[n] % 2].name for n in numbers}
    if len(names) == 1 and names <= game_class(recordings[0].game).opponents.keys():
        return names.pop()
    return observer.likeliest_opponent(numbers) if isinstance(observer, ReplayingObserver) else None


def _sources(
    gameplays: Sequence[Gameplay], observer: Observer, choices: Sequence[Choices]
) -> tuple[Observed, ...]:
    parts = list(_parts(gameplays, [len(each.situations) for each in choices]))
    replays = observer if isinstance(observer, ReplayingObserver) else None
    decisions, sources = [0, 0], []
    for name, held_out, span in parts:
        own = choices[span.number].part(slice(span.start, span.stop))
        real = replays.watch(span.number).junctions[span.ticks] if replays else own.counts.all(axis=1)
        decisions[held_out] += int(real.sum())
        sources.append(
            Observed(name=name, held_out=held_out, span=span)
            if replays
            else Observed.counted(name, held_out, own)
        )
    if min(decisions) < FEWEST_DECISIONS:
        raise _too_little(decisions, gameplays)
    return tuple(sources)


def _parts(gameplays: Sequence[Gameplay], lengths: Sequence[int]) -> Iterator[tuple[str, bool, Span]]:
    is_marked = any(each.held_out for each in gameplays)
    cut = round(sum(lengths) * (1 - HELD_OUT_SHARE))
    for number, ((name, _, _, held_out), length) in enumerate(zip(gameplays, lengths, strict=True)):
        if is_marked or not 0 < cut < length:
            yield name, bool(held_out) if is_marked else cut <= 0, Span(number, 0, length)
        else:
            yield f"{name}, to tick {cut:,}", False, Span(number, 0, cut)
            yield f"{name}, from tick {cut:,}", True, Span(number, cut, length)
        cut -= length


def _too_little(decisions: Sequence[int], gameplays: Sequence[Gameplay]) -> InputError:
    recordings = _recordings(gameplays)
    seconds = sum(each.result.ticks for each in recordings) / game_class(recordings[0].game).ticks_per_second
    enough = max(
        ceil(seconds / max(sum(decisions), 1) * FEWEST_DECISIONS / HELD_OUT_SHARE * 2), ceil(seconds) + 1
    )
    cause = (
        f"there is too little play: {decisions[0]} decisions to learn from and {decisions[1]} to test on, "
        f"and it takes {FEWEST_DECISIONS} of each. Give a longer game, of about {enough} seconds or more"
    )
    return InputError(cause, field="recordings")
