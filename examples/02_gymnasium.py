"""Evolve a tree for a Gymnasium environment, and use it as a policy. It needs the extra `gym`."""

import gymnasium

import bt_studio as bt


def short_cart_pole():
    return gymnasium.make("CartPole-v1", max_episode_steps=200)


# The callback ends the run once a tree keeps the pole up throughout.
result = bt.evolve(short_cart_pole, seed=1, callback=lambda so_far: so_far.history[-1]["best_score"] == 200)
print(result)

env, policy = short_cart_pole(), result.tree.policy()
observation, _ = env.reset(seed=7)
steps, ended = 0, False
while not ended:
    observation, _, fell, timed_out, _ = env.step(policy.predict(observation))
    steps, ended = steps + 1, fell or timed_out
print(f"In a loop of our own, the pole stayed up for {steps} steps.")
