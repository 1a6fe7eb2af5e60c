"""Evolve the squad of heist.py for loot, and then so that nobody is caught. It takes a minute or two."""

from heist import Heist

import bt_studio as bt

bold = bt.evolve(Heist, start="written", max_games=8_000, seed=1)
print(bold)

# Being caught is rare, so each tree needs more games to show how often.
careful = bt.evolve(Heist, start="written", require="caught == 0", games=256, max_games=30_000, seed=1)
print(careful)

bt.watch(bold.tree, unseen_maps=True, seed=1).save("heist.html")
print("Open heist.html in a browser, to watch it on a level that it never saw.")
