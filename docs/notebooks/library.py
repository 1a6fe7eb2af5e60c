# %% [markdown]
# # Evolve a tree with the library
# No server is needed. Run this file, or open it cell by cell in VS Code or Jupytext.

# %% Describe a run. It is small, so that it ends in a moment.
from pathlib import Path

from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator
from simulation.replay import record
from simulation.trees import to_text

settings = {"population": 20, "generations": 3, "games": 4, "tick_limit": 300}
spec = RunSpec.build(game="pacman", method="ebt-hc", opponent="starter", seed=1, settings=settings)

# %% Play it, a generation at a time.
runner = Runner(spec)
while not runner.finished:
    generation = runner.step()
    print(generation.index + 1, round(generation.best.fitness), generation.best.tree.size)

# %% Read the best tree, and keep it.
print(to_text(runner.best))
Path("best.bt").write_text(to_text(runner.best))

# %% Compare it with the game's baseline, on the same 50 seeds.
game = runner.game
scenarios = game.scenarios(range(1_000, 1_050), "starter")
for name, tree in {"evolved": runner.best, "baseline": game.built_in_trees()[game.baseline]}.items():
    scores = Evaluator(game).evaluate(tree, scenarios)
    print(f"{name}: {scores.mean:.0f} ± {scores.sd:.0f}")

# %% Record one game. Upload the file on the Recordings page to watch it.
recording = record(game, runner.best, game.scenarios([7], "starter"))
Path("game.json").write_bytes(recording.to_bytes())
