"""What tells one Pac-Man's personality from another's."""

from simulation.traits import Trait

TRAITS = (
    Trait(
        name="in_danger",
        title="Time with a ghost close",
        span=(0.05, 0.45),
        is_share=True,
        comparisons=("keeps further from the ghosts", "lets the ghosts come closer"),
        labels=("cautious", "daring"),
        phrase="one is close {} of the time",
    ),
    Trait(
        name="pills_a_minute",
        title="Pills a minute",
        span=(0, 240),
        comparisons=("eats pills more slowly", "eats pills faster"),
        labels=("slow", "greedy"),
        phrase="{} a minute",
    ),
    Trait(
        name="ghosts_a_power_pill",
        title="Ghosts a power pill",
        span=(0, 3.2),
        comparisons=("hunts fewer ghosts", "hunts more ghosts"),
        labels=("peaceful", "hunting"),
        phrase="{} a power pill",
    ),
    Trait(
        name="turns_back_a_minute",
        title="Turns back a minute",
        span=(0, 560),
        comparisons=("turns back less often", "turns back more often"),
        labels=("steady", "nervous"),
        phrase="{} times a minute",
    ),
)
