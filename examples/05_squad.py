"""Evolve the squad of heist.py so that nobody is caught, and watch it on a level that it never saw."""

from heist import Heist

import bt_studio as bt

result = bt.evolve(Heist, start="written", require="caught == 0", max_games=20_000, seed=1)
print(result)

bt.watch(result.tree, unseen_maps=True, seed=1).save("heist.html")
print("Open heist.html in a browser.")
