"""Keep a branch that you wrote, and evolve the rest from chosen leaves, for a formula with constraints."""

import bt_studio as bt

written = """
    selector
      tag(name=locked)
        sequence
          isInedibleGhostCloseLow
          moveAwayFromGhost
      moveToEatAnyPill
"""
result = bt.evolve(
    "pacman",
    start=written,
    maximise="score - 20 * pills_left",
    require=["min(lives) >= 2", "nodes <= 15"],
    leaves="isInedibleGhostCloseMed, isEdibleGhostCloseLong, moveAwayFromGhost, moveTowardsGhost, "
    "moveToEatAnyPill, moveToEatNormalPill, moveToEatPowerPill",
    tick_limit=300,
    max_games=5_000,
    seed=1,
)
print(result)
