"""The log of a scripted thief: hide from a near guard, else leave with enough loot, else crack a safe."""

from random import Random


def guard_log(rows=600, noise=0.05):
    random, lines = Random(1), ["episode,guard_distance,loot,wind,action"]
    for row in range(rows):
        distance, loot = random.randrange(9), random.randrange(4)
        action = "hide" if distance <= 3 else "leave" if loot >= 2 else "crack"
        action = random.choice(["hide", "leave", "crack"]) if random.random() < noise else action
        lines.append(f"{row * 8 // rows},{distance},{loot},{random.gauss(0, 2):.2f},{action}")
    return "\n".join(lines) + "\n"
