"""The trees that the studio comes with or makes by itself, each with its name and its game's vocabulary."""

from evolution.objectives.decisions.habits import HabitTree
from simulation.games import built_in_games, load_game
from simulation.pacman.people import HABITS
from simulation.tempo import Delay, Tempo


def shipped_trees():
    for game in map(load_game, built_in_games()):
        for name, tree in game.built_in_trees().items():
            yield f"{game.name} {name}", tree, game.vocabulary
    rts, pacman = load_game("rts"), load_game("pacman")
    delays = [
        Delay(action=action, median=20, spread=0.3, gaps=30, waits=2, pooled=False, histogram=[28])
        for action in rts.pacer.actions
    ]
    tempo = Tempo(
        delays=delays, bin_edges=[0, 99], actions_a_minute=40, stretch=600, rates=[0.02, 0.05, 0.03]
    )
    yield "rts ghost", rts.pacer.paced(rts.built_in_trees()["generalist"], tempo), rts.vocabulary
    habits = HabitTree(pacman, HABITS)
    yield "pacman ghost", habits.at(habits.usual), pacman.vocabulary
