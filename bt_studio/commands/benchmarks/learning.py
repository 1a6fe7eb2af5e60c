"""Learning trees from the games of known ones, with and without noise."""

import time
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.objectives.decisions.evidence import observer_of
from evolution.objectives.decisions.task import Learning, counts_of
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.match import Seat
from simulation.recorder import record_match
from simulation.recording import Action, Player, Recording
from simulation.trees import Tree, compile_tree
from simulation.watching import ReplayingObserver

_GAMES, _NOISE = 10, 0.1
_SCORED_GAMES = 2_000
_FIRST_SEED = 5_000
_EVOLUTION = {"population": 100, "generations": 50, "games": 20}

Noisy = tuple[Recording, NDArray[np.bool_]]
"""A game, and whether each tick's choice was the tree's own."""


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    if not (game.Observer and issubclass(game.Observer, ReplayingObserver)):
        return
    yield from learn_from(game, game.baseline, bench.baseline, _FIRST_SEED)
    for number in bench.sizes(1, 2, 3, 4, 5):
        seed = _FIRST_SEED + _GAMES * number
        source = best_of(
            RunSpec.build(game=game.name, method="ebt-hc", maps=game.maps, seed=seed, settings=_EVOLUTION)
        )
        yield from learn_from(game, f"evolved tree {number}", source, seed)


def learn_from(game: Game, name: str, source: Tree, seed: int) -> Iterator[Figure]:
    scenarios, evaluator = game.scenarios(unseen_seeds(seed, _SCORED_GAMES)), Evaluator(game)
    source_score = evaluator.evaluate(source, scenarios).mean
    for noise in (0, _NOISE):
        games = [noisy_game(game, source, seed + number, noise) for number in range(_GAMES)]
        started = time.perf_counter()
        spec = learning_spec([Gameplay(str(n), each) for n, (each, _) in enumerate(games)], seed=seed)
        learnt = best_of(spec)
        case = f"{name}, {noise:.0%} noise"
        yield Figure(f"{case}: learning", "library", time.perf_counter() - started, "s")
        yield Figure(f"{case}: agreement", "library", 100 * clean_agreement(spec, learnt, games), "%")
        share = evaluator.evaluate(learnt, scenarios).mean / source_score
        yield Figure(f"{case}: score", "library", 100 * share, "% of the source's")


def best_of(spec: RunSpec) -> Tree:
    runner = Runner(spec)
    while not runner.finished:
        runner.step()
    return runner.best


def clean_agreement(spec: RunSpec, tree: Tree, games: Sequence[Noisy]) -> float:
    """On the held-out games, without the choices that were made at random."""
    assert isinstance(spec.task, Learning)
    game = spec.load_game()
    observer, program = observer_of(game, spec.task.seen), compile_tree(tree, game.vocabulary)
    decisions = agreed = 0
    for (_, own), source in zip(games, spec.task.sources, strict=True):
        if source.held_out:
            assert source.span
            assert isinstance(observer, ReplayingObserver)
            clean = observer.watch(source.span.number).part(np.flatnonzero(own))
            counts = counts_of(clean.choices)[clean.choices.situations, clean.intents(program)].sum(axis=0)
            decisions, agreed = decisions + int(counts[0]), agreed + int(counts[1])
    return agreed / decisions


def noisy_game(game: Game, tree: Tree, seed: int, noise: float) -> Noisy:
    """The tree plays, but on a share of all ticks any legal action is taken in place of its own."""
    random, program = Random(seed), compile_tree(tree, game.vocabulary)
    opponent, memory = game.default_opponent, program.new_memory()
    match = game.start(seed, 0, [Seat(actions=()), Seat(bot=opponent)])
    actions: list[Action] = []
    own: list[bool] = []
    while not match.over:
        own.append(random.random() >= noise)
        for action in (
            match.consult(1, program, memory) if own[-1] else [random.choice(match.legal_actions(1))]
        ):
            match.post(1, action)
            actions.append(action)
        match.advance(1)
    again = game.start(seed, 0, [Seat(actions=actions), Seat(bot=opponent)])
    players = [Player(name="noisy tree", kind="scripted"), game.bot_player(opponent)]
    return record_match(game, again, players, seed=seed, map_index=0), np.array(own)
