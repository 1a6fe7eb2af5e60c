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


gymnasium.register("samples/Echo-v0", Echo, max_episode_steps=12)
gymnasium.register("PaintedEcho-v0", PaintedEcho, max_episode_steps=12)
gymnasium.register("Screen-v0", Echo, kwargs={"shape": (8, 8)})
