"""Environments that a module registers, as other packages' do."""

import gymnasium
import numpy as np
from gymnasium import spaces


class Echo(gymnasium.Env):
    """Pays for the action that has the sign of what it shows."""

    action_space = spaces.Discrete(3, start=-1)

    def __init__(self, shape=(1,), render_mode=None):
        self.observation_space, self.render_mode = spaces.Box(-np.inf, np.inf, shape), render_mode

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self._show(), {}

    def step(self, action):
        reward = action == np.sign(self.shown[0])
        return self._show(), reward, False, False, {}

    def _show(self):
        self.shown = self.np_random.uniform(-2, 2, self.observation_space.shape)
        return self.shown


class PaintedEcho(Echo):
    metadata = {"render_modes": ["rgb_array"]}

    def render(self):
        return np.full((4, 4, 3), 200 * (self.shown[0] > 0), np.uint8)


class Mixed(gymnasium.Env):
    """Has every kind of space, takes only 32-bit seeds, and pays the sum of its action's numbers."""

    metadata = {"render_modes": ["rgb_array"]}
    observation_space = spaces.Dict(
        {
            "Goal X": spaces.Box(-1, 1, (1,)),
            "grid": spaces.Box(0, 9, (2, 2), int),
            "pair": spaces.Tuple([spaces.Discrete(3, start=2), spaces.MultiBinary(2)]),
            "step": spaces.MultiDiscrete([2, 3]),
            "time": spaces.Discrete(4),
        }
    )
    action_space = spaces.Dict(
        {"aim": spaces.Box(-1, 1, (1, 2)), "gear": spaces.Discrete(3, start=1), "time": spaces.MultiBinary(1)}
    )

    def __init__(self, fault=None, render_mode=None):
        self.fault, self.render_mode = fault, render_mode

    def reset(self, *, seed=None, options=None):
        self.observation_space.seed(int(np.random.RandomState(seed).randint(2**31)))
        self.steps = 0
        return self.observation_space.sample(), {}

    def step(self, action):
        assert action in self.action_space
        self.steps += 1
        shown, reward = self.observation_space.sample(), sum(np.sum(each) for each in action.values())
        if self.steps == 3 and self.fault == "observation":
            shown["Goal X"][0] = np.nan
        return shown, np.inf if self.steps == 4 and self.fault == "reward" else reward, False, False, {}

    def render(self):
        return np.zeros((2, 2, 3), np.uint8)


gymnasium.register("samples/Echo-v0", Echo, max_episode_steps=12)
gymnasium.register("PaintedEcho-v0", PaintedEcho, max_episode_steps=12)
gymnasium.register("Screen-v0", Echo, kwargs={"shape": (84, 84, 3)})
gymnasium.register("Mixed-v0", Mixed, max_episode_steps=6)
