"""`bt-studio weakness`."""

from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.running import run_here
from evolution.objectives.weakness import Counter
from evolution.rounding import percent
from evolution.spec import weakness_spec
from simulation.games import load_game
from simulation.trees import to_text


def weakness(options: chosen.Options) -> Report:
    out, game = chosen.output(options), load_game(options["game"], maps=chosen.maps(options))
    tree, name = game.load_tree(options["tree"]), Path(options["tree"]).stem
    spec = weakness_spec(game, tree, name, chosen.numbers(options).seed, chosen.settings(options))
    run, best, seconds = run_here(spec, options, out)
    counter = Counter.checked(run.report.data)
    lines = [
        to_text(best),
        f"Run {run.pk}: this counter-bot was evolved on {run.games:,} games, in {seconds:.1f} s.",
        f"It beats {name} in {counter.wins:,} of {counter.games:,} test games"
        f" ({percent(counter.wins / counter.games)}%).",
        *([f"Watch it win in the studio, from /runs/{run.pk}/"] if counter.won else []),
    ]
    data = {"run": run.pk, "games": run.games, "seconds": seconds, "tree": to_text(best)}
    data |= {"test_games": counter.games, "test_wins": counter.wins, "won": counter.won}
    return Report(data, "\n".join(lines))
