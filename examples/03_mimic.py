"""Learn a tree from a player's games. The player here is a written tree; files of people's games go alike."""

import bt_studio as bt

games = [bt.watch("hand", "pacman", seed=seed, tick_limit=1_000) for seed in range(4)]
games[0].save("game.json")

result = bt.mimic(["game.json", *games[1:3]], hold_out=games[3], generations=4, seed=1)
print(result)
