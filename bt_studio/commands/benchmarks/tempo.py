"""Fitting the delays of scripted players whose delays are known, and the pace of their ghosts."""

from collections.abc import Iterator, Mapping
from random import Random

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.learning import best_of
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.objectives.likeness import Timelines
from evolution.tuning.delays import actions_a_minute, pacer_of
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.game import Game
from simulation.match import Seat
from simulation.recorder import record_match
from simulation.recording import Action, Player, Recording
from simulation.replay import record
from simulation.trees import Tree, compile_tree

_FIRST_SEED = 7_000
_GAMES, _GHOST_GAMES = 3, 10
_SPREAD = 0.35
_MEDIAN_SECONDS = (1.0, 5.0)


def measure(bench: Workbench) -> Iterator[Figure]:
    if bench.game.pacer is None:
        return
    for number, (name, tree) in enumerate(bench.game.built_in_trees().items()):
        for restless in bench.sizes(True, False):
            case = f"{'restless' if restless else 'patient'} {name}"
            yield from ghost_of(bench.game, case, tree, restless, _FIRST_SEED + 100 * number)


def ghost_of(game: Game, case: str, tree: Tree, restless: bool, seed: int) -> Iterator[Figure]:
    random = Random(seed)
    medians = {
        each: random.uniform(*_MEDIAN_SECONDS) * game.ticks_per_second for each in pacer_of(game).actions
    }
    games = [scripted_game(game, tree, medians, seed + n, restless=restless) for n in range(_GAMES)]
    gameplays = [Gameplay(str(n), each) for n, each in enumerate(games)]
    spec = mimic_spec(game_of(gameplays), gameplays, tempo=True, seed=seed)
    tempo = spec.task.tempo if isinstance(spec.task, Timelines) else None
    assert tempo
    for delay in tempo.delays:
        if not delay.pooled:
            share = delay.median / medians[delay.action]
            label = f"{case}: {delay.action} ({delay.gaps} gaps, {delay.waits} waits)"
            yield Figure(label, "library", 100 * share, "% of the true median")
    ghost = best_of(spec)
    unseen = [(record(game, ghost, game.scenarios([seed + _GAMES + n])), 1) for n in range(_GHOST_GAMES)]
    share = actions_a_minute(game, unseen) / tempo.actions_a_minute
    yield Figure(f"{case}: the player", "library", tempo.actions_a_minute, "actions a minute")
    yield Figure(f"{case}: the ghost", "library", 100 * share, "% of the player's")


def scripted_game(
    game: Game,
    tree: Tree,
    medians: Mapping[str, float],
    seed: int,
    *,
    restless: bool,
    ticks: int | None = None,
) -> Recording:
    """After each log-normal delay, the player does as the tree advises.

    Without advice a patient player waits, and a restless one makes any action of the game's first type.
    """
    random, program = Random(seed), compile_tree(tree, game.vocabulary)
    opponent, filler = game.default_opponent, pacer_of(game).actions[0]
    match = game.start(seed, 0, [Seat(actions=()), Seat(bot=opponent)])
    actions: list[Action] = []
    while not match.over and (ticks is None or match.result().ticks < ticks):
        choices = match.consult(1, program, program.new_memory())
        if restless and not choices:
            choices = [each for each in match.legal_actions(1) if each.name == filler]
        if not choices:
            match.advance(game.ticks_per_second // 2)
            continue
        actions.append(random.choice(choices))
        match.post(1, actions[-1])
        match.advance(max(round(medians[actions[-1].name] * random.lognormvariate(0, _SPREAD)), 1))
    again = game.start(seed, 0, [Seat(actions=actions), Seat(bot=opponent)])
    players = [Player(name="scripted player", kind="scripted"), game.bot_player(opponent)]
    return record_match(game, again, players, seed=seed, map_index=0, ticks=match.result().ticks)
