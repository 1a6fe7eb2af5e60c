"""Setting up any run that mimics gameplays. The command, the API and the form all come here."""

from collections.abc import Mapping, Sequence
from typing import Any

from evolution.gameplays import Gameplay
from evolution.methods import LEARNER, SEARCHES
from evolution.objectives.registry import OBJECTIVES
from evolution.observation import learning_spec
from evolution.settings import split_settings
from evolution.spec import RunSpec
from evolution.tuning.mimicry import game_of, mimic_spec
from simulation.errors import InputError, known_name
from simulation.files import MapFile
from simulation.game import Game
from simulation.games import game_class
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree
from simulation.trees.parameters import parameters_of

MIMIC_OBJECTIVES = [name for name, objective in OBJECTIVES.items() if objective.mimics]


def mimicked_game(gameplays: Sequence[Gameplay], name: str | None) -> type[Game]:
    recorded = [each for each in gameplays if isinstance(each.content, Recording)]
    for source, content, *_ in recorded:
        assert isinstance(content, Recording)
        name = name or content.game
        if content.game != game_class(name).name:
            raise InputError(f"is a recording of {content.game}, not of {name}", source=source)
    if not name:
        raise InputError("a timeline does not say which game it is from; name one", field="game")
    return game_class(name)


def usual_objective(game: type[Game], has_recordings: bool, method: str | None, tree: Tree | None) -> str:
    """Decisions are matched where they can be read, unless a tree's parameters are to be tuned."""
    method = method and known_name("method", method, SEARCHES, field="method")
    tunes = SEARCHES[method].tunes if method else bool(tree and parameters_of(tree))
    return (
        "agreement" if method == LEARNER or (game.Observer and has_recordings and not tunes) else "likeness"
    )


def mimicking_spec(
    gameplays: Sequence[Gameplay],
    *,
    game: str | None = None,
    maps: Sequence[MapFile] = (),
    objective: str | None = None,
    settings: Mapping[str, Json] | None = None,
    tempo: bool | None = None,
    is_ghost: bool = False,
    **options: Any,
) -> RunSpec:
    """`game` and `maps` are for timelines. By default a ghost takes the player's tempo, if there is one.

    `options` are `mimic_spec`'s.
    """
    kind, settings = mimicked_game(gameplays, game), dict(settings or {})
    has_recordings = any(isinstance(each.content, Recording) for each in gameplays)
    objective = objective or usual_objective(kind, has_recordings, options.get("method"), options.get("tree"))
    if known_name("objective", objective, MIMIC_OBJECTIVES, field="objective") == "agreement":
        return learning_spec(gameplays, settings=settings, tempo=bool(tempo), **options)
    if tempo is None:
        tempo = is_ghost and has_recordings and kind.pacer is not None
    own = set(map(str.casefold, kind.Settings.model_fields))
    rules = {name: settings.pop(name) for name in list(settings) if name.strip().casefold() in own}
    loaded = game_of(gameplays, kind.name, split_settings(rules, kind.Settings)[0], maps)
    return mimic_spec(loaded, gameplays, settings=settings, tempo=tempo, **options)
