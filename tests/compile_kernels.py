"""Fill the kernel cache, a game to a core, so that the test processes do not each compile everything."""

from concurrent.futures import ProcessPoolExecutor

from simulation.games import game_names, load_game


def compile_game(name):
    load_game(name).warm_up()


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_game, reversed(game_names())))
