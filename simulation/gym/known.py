"""Names for the observations and actions of well-known environments. Gymnasium only numbers them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from simulation.gym import pictures
from simulation.kit import Shape


class Known(NamedTuple):
    observations: Sequence[str] = ()
    actions: Sequence[str] = ()
    picture: Callable[[Sequence[float]], Iterable[Shape]] | None = None
    parts: Sequence[str] = ()
    """In place of `actions`, where those are continuous."""


KNOWN = {
    "CartPole": Known(
        ("cart_position", "cart_velocity", "pole_angle", "pole_spin"),
        ("push_left", "push_right"),
        pictures.cart_pole,
    ),
    "Acrobot": Known(
        ("shoulder_cos", "shoulder_sin", "elbow_cos", "elbow_sin", "shoulder_spin", "elbow_spin"),
        ("torque_negative", "no_torque", "torque_positive"),
        pictures.acrobot,
    ),
    "MountainCar": Known(
        ("position", "velocity"), ("push_left", "coast", "push_right"), pictures.mountain_car
    ),
    "LunarLander": Known(
        ("x", "y", "x_velocity", "y_velocity", "angle", "spin", "left_leg_down", "right_leg_down"),
        ("drift", "fire_left", "fire_main", "fire_right"),
        parts=("main_engine", "side_engines"),
    ),
    "Pendulum": Known(("angle_cos", "angle_sin", "spin"), picture=pictures.pendulum, parts=("torque",)),
    "FrozenLake": Known(("cell",), ("left", "down", "right", "up")),
    "CliffWalking": Known(("cell",), ("up", "right", "down", "left")),
    "Blackjack": Known(("hand", "dealer_card", "usable_ace"), ("stick", "hit")),
}
KNOWN["MountainCarContinuous"] = KNOWN["MountainCar"]._replace(parts=("push",))
KNOWN["LunarLanderContinuous"] = KNOWN["LunarLander"]
KNOWN["FrozenLake8x8"] = KNOWN["FrozenLake"]
