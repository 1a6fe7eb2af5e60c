"""`bt-studio mimic`."""

from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import read_gameplay, side
from bt_studio.commands.learning import learn
from bt_studio.commands.running import run_here
from bt_studio.commands.wording import gain_text, ghost_lines, stopping_lines, tempo_lines, tuned_lines
from bt_studio.mimicry.ghosts import ghost_data, takes_tempo
from evolution.learning.observation import learns
from evolution.objectives.likeness import Timelines
from evolution.results import TuningReport
from evolution.settings import split_settings
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.errors import InputError
from simulation.games import game_class, load_game
from simulation.recording import Recording
from simulation.trees import Tree, to_text


def mimic(options: chosen.Options) -> Report:
    out = chosen.output(options)
    gameplays = _gameplays(options)
    tree = _given_tree(gameplays, options)
    if learns(gameplays, options["method"], tree):
        return learn(gameplays, tree, options)
    spec = _spec(gameplays, options)
    run, best, seconds = run_here(spec, options, out, gameplays, options["ghost"])
    assert isinstance(spec.task, Timelines)
    tempo = spec.task.tempo
    report = TuningReport.checked(run.tuning)
    assert report.training
    data = {
        "run": run.pk,
        "similarity": report.training.tuned,
        "untuned_similarity": report.training.untuned,
        "held_out_similarity": report.held_out and report.held_out.tuned,
        "evaluations": run.games,
        "generations": run.generations_done,
        "seconds": seconds,
        "sources": [each.model_dump() for each in report.sources],
        "parameters": {each.name: each.value for each in report.parameters},
        "at_bound": [each.name for each in report.parameters if each.at_bound],
        "tree": to_text(best),
        "stopping": run.stopping,
        "tempo": tempo and tempo.model_dump(),
        "ghost": ghost_data(run),
    }
    lines = [
        *tuned_lines(report),
        *(tempo_lines(tempo, game_class(spec.game).ticks_per_second) if tempo else []),
        f"Run {run.pk}: {run.generations_done:,} generations and {run.games:,} games in {seconds:.1f} s.",
        *stopping_lines(run.stopping),
        f"Similarity, after the length penalty: {gain_text(report.training)}",
        *([f"On held-out gameplays: {gain_text(report.held_out)}"] if report.held_out else []),
        *ghost_lines(data["ghost"]),
    ]
    return Report(data, "\n".join(lines))


def _given_tree(gameplays: list[Gameplay], options: chosen.Options) -> Tree | None:
    first = gameplays[0].content
    if not (options["tree"] and isinstance(first, Recording)):
        return None
    return load_game(first.game).load_tree(options["tree"])


def _spec(gameplays: list[Gameplay], options: chosen.Options) -> RunSpec:
    recorded = [each.content.game for each in gameplays if isinstance(each.content, Recording)]
    name = options["game"] or next(iter(recorded), None)
    if name is None:
        raise InputError("a timeline does not say which game it is from; add --game and --opponent")
    given = chosen.settings(options)
    own = {name.casefold() for name in game_class(name).Settings.model_fields}
    rules = {each: given.pop(each) for each in list(given) if each.strip().casefold() in own}
    game = game_of(gameplays, name, split_settings(rules, game_class(name).Settings)[0], chosen.maps(options))
    opponent, opponent_tree = chosen.opponent(options, game) if options["opponent"] else (None, None)
    tree = options["tree"]
    return mimic_spec(
        game,
        gameplays,
        tree=game.load_tree(tree) if tree else None,
        tree_name=Path(tree or "").stem,
        method=options["method"],
        opponent=opponent,
        opponent_tree=opponent_tree,
        seed=chosen.numbers(options).seed,
        settings=given,
        limits=chosen.limits(options),
        tempo=takes_tempo(game, gameplays, options["ghost"])
        if options["tempo"] is None
        else options["tempo"],
    )


def _gameplays(options: chosen.Options) -> list[Gameplay]:
    """A file that is both listed and held out, as after `*.json`, is held out."""
    player = side(options["side"])
    held_out = {Path(path).resolve() for path in options["hold_out"]}
    paths = {Path(path).resolve(): path for path in options["files"] + options["hold_out"]}
    return [
        Gameplay(path, read_gameplay(path, options), player, key in held_out) for key, path in paths.items()
    ]
