"""What tells one RTS bot's personality from another's."""

from simulation.rts.actions import Orders
from simulation.rts.kernels.state import ROUNDS_PER_SECOND, SPAWN
from simulation.style import Tallies
from simulation.traits import Trait

LATEST_ATTACK = 15.0
"""Minutes. A game without an attack counts as this."""

TRAITS = (
    Trait(
        name="first_attack",
        title="Minutes to the first attack",
        span=(2, 14),
        comparisons=("attacks earlier", "attacks later"),
        labels=("rushing", "patient"),
        phrase="after {} minutes",
        never=(LATEST_ATTACK, "It never attacks."),
    ),
    Trait(
        name="economy",
        title="Gold spent on buildings",
        span=(0.2, 1),
        is_share=True,
        comparisons=("spends less on buildings", "spends more on buildings"),
        labels=("warlike", "building"),
        phrase="{} of its gold",
    ),
    Trait(
        name="army_abroad",
        title="Army in the enemy's half",
        span=(0, 0.2),
        is_share=True,
        comparisons=("keeps its army nearer home", "keeps its army further forward"),
        labels=("defensive", "offensive"),
        phrase="{} in the enemy's half",
    ),
    Trait(
        name="actions_a_minute",
        title="Actions a minute",
        span=(0, 32),
        comparisons=("gives fewer orders", "gives more orders"),
        labels=("calm", "busy"),
        phrase="{} a minute",
    ),
    Trait(
        name="soldiers_lost",
        title="Soldiers lost",
        span=(0, 1),
        is_share=True,
        comparisons=("loses fewer of its soldiers", "loses more of its soldiers"),
        labels=("careful", "reckless"),
    ),
)


def trait_values(tallies: Tallies, orders: Orders, rounds: int) -> list[float]:
    """Of one game, in the order of TRAITS."""
    prices = orders["price"]
    return [
        min(tallies["first_attack"], LATEST_ATTACK) if tallies["games_with_attacks"] else LATEST_ATTACK,
        prices[orders["action"] != SPAWN].sum() / max(prices.sum(), 1),
        tallies["seconds_abroad"] / max(tallies["soldier_seconds"], 1),
        len(orders) / (rounds / ROUNDS_PER_SECOND / 60),
        tallies["soldiers_lost"] / max(tallies["soldiers"], 1),
    ]
