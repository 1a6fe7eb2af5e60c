"""`bt.evolve`."""

from collections.abc import Mapping, Sequence

from bt_studio.commands.chosen import Numbers
from bt_studio.scripting import arguments
from bt_studio.scripting.arguments import GameLike, Maps, TreeLike
from bt_studio.scripting.running import Callback, Result, run
from evolution.methods import DEFAULT_TUNER
from evolution.rivals import named_rival
from evolution.spec import RunSpec, usual_rival, weakness_spec
from simulation.errors import known_name
from simulation.gym.policy import any_environment
from simulation.schema import Json
from simulation.trees import to_text


@any_environment()
def evolve(
    game: GameLike,
    *,
    seed: int = 0,
    start: TreeLike | Sequence[TreeLike] | None = None,
    tune: TreeLike | None = None,
    limits: Mapping[str, object] | None = None,
    method: str | None = None,
    preset: str | None = None,
    opponent: TreeLike | Sequence[TreeLike] | None = None,
    maps: Maps = None,
    test_maps: Maps = None,
    threads: int | None = None,
    callback: Callback | None = None,
    progress: bool | None = None,
    settings: Mapping[str, Json] | None = None,
    **more: Json,
) -> Result:
    """Evolve a tree for a game: a class, a name, or a function that makes a `gym.Env`.

    Any setting is a keyword, such as `max_games`, `minutes`, `maximise`, `require` or `leaves`. `settings`
    is for one of the game's whose name is taken here.
    `start` has trees to begin from, whose branches under `tag(name=locked)` stay. `tune` is a tree whose
    parameters to tune instead, within `limits` such as `{"reach": "2..6"}`.
    In a duel with no `opponent` it plays itself. `target_win_rate`, `target_score` and `ladder` ask for a
    difficulty.
    `callback` gets the result after each generation, and returns True to stop. Ctrl-C stops it too.
    """
    numbers, kind = Numbers.checked({"seed": seed, "threads": threads}), arguments.kind_of(game)
    chosen = None if preset is None else kind.presets[known_name("preset", preset, kind.presets)]
    given = {**(chosen.settings if chosen else {}), **(settings or {}), **more}
    own_maps = arguments.maps_of(kind, maps)
    loaded = kind({name: given[name] for name in kind.Settings.model_fields if name in given}, own_maps)
    trees = [*arguments.listed(tune), *arguments.listed(start)]
    method = method or (chosen and chosen.method) or (None if tune is None else DEFAULT_TUNER)
    named = arguments.rivals_of(loaded, opponent, named_rival) if opponent else None
    spec = RunSpec.build(
        game=kind.name,
        method=method,
        opponent=named or [usual_rival(loaded, method, given, chosen)],
        seed=numbers.seed,
        settings=given,
        maps=own_maps,
        test_maps=None if test_maps is None else arguments.maps_of(kind, test_maps),
        seed_trees=[to_text(arguments.tree_of(loaded, each)) for each in trees],
        tree_name=", ".join(arguments.tree_name(loaded, each) for each in trees),
        limits={name: str(limit) for name, limit in (limits or {}).items()},
    )
    return run(spec, game, numbers.threads, callback, progress)


@any_environment()
def weakness(
    game: GameLike,
    tree: TreeLike,
    *,
    seed: int = 0,
    maps: Maps = None,
    threads: int | None = None,
    progress: bool | None = None,
    **settings: Json,
) -> Result:
    """Evolve a counter-bot to `tree`, by default on 10,000 games. `report` says how often it wins."""
    numbers, kind = Numbers.checked({"seed": seed, "threads": threads}), arguments.kind_of(game)
    loaded = kind({}, arguments.maps_of(kind, maps))
    found, name = arguments.tree_of(loaded, tree), arguments.tree_name(loaded, tree)
    return run(
        weakness_spec(loaded, found, name, numbers.seed, settings), game, numbers.threads, None, progress
    )
