"""`bt-studio evaluate`."""

import time

import numpy as np

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.program_players import ProgramPlayers
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.commands.wording import counted, summary_text
from evolution.draws import unseen_seeds
from evolution.repeats import Played, count_games, repeats_text
from evolution.rivals import against
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job, summarise

_GAMES_PER_THREAD_AND_UPDATE = 2_500


def evaluate(options: chosen.Options) -> Report:
    numbers, game = chosen.numbers(options), chosen.game(options)
    if ProgramPlayers([options["tree"]]):
        raise InputError("a program plays as the --opponent, or in an arena", source=options["tree"])
    programs = ProgramPlayers([options["opponent"]])
    game = programs.join(game)
    tree = game.load_tree(options["tree"])
    opponent, opponent_tree = (options["opponent"], None) if programs else chosen.opponent(options, game)
    scenarios = game.scenarios(unseen_seeds(numbers.seed, numbers.games), opponent_tree or opponent)
    warm_up(game.name)
    evaluator = Evaluator(game, numbers.threads)
    stride = (1 if programs else _GAMES_PER_THREAD_AND_UPDATE) * evaluator.threads
    outcomes = []
    with progress("Games", numbers.games) as show:
        started = time.perf_counter()
        for start in range(0, numbers.games, stride):
            outcomes += evaluator.run([Job(tree, scenarios[start : start + stride])])
            show(evaluator.games_played, "")
        seconds = time.perf_counter() - started
    played = Played(game.compiled(tree), np.concatenate(outcomes))
    forfeits, notes = programs.facts(), list(programs.lines())  # Counting may play a few games again.
    count = count_games(game, [scenarios], played)
    summary = summarise(game, played.outcomes.repeat(count.weights))
    text = (
        f"{counted(summary.games, 'game')}{against(game, opponent)}: {summary_text(summary)}"
        f" ({summary.ticks:,} ticks in {seconds:.2f} s)"
    )
    if count.repeats:
        text += f"\n{repeats_text(count.distinct, count.repeats)}"
    facts = {"distinct": count.distinct, "repeats": count.repeats, "seconds": seconds}
    return Report(summary.model_dump(exclude_none=True) | facts | forfeits, "\n".join([text, *notes]))
