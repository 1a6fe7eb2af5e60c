"""A tree that picks moves for a game which its caller steps."""

from typing import Any

from simulation.errors import InputError, quoted
from simulation.game import Game
from simulation.kit.engine import controller_of
from simulation.kit.game import KitGame
from simulation.kit.plain import PlainEngine
from simulation.kit.python_tick import Tick
from simulation.trees import Tree


class Policy:
    """It remembers what its tree is in the middle of, so each episode needs a `reset`."""

    def __init__(self, game: Game, tree: Tree, seed: int = 0, player: int = 0) -> None:
        if not isinstance(game, KitGame):
            raise InputError(f"{game.title} has no observations to predict from; use evaluate or watch")
        self._world: Any = game.rules.world
        self._engine, self._controller = PlainEngine(game.rules), controller_of(game.compiled(tree))
        self._player = player
        self.reset(seed)

    def reset(self, seed: int = 0) -> None:
        """`seed` is for the tree's random nodes."""
        self._seed, self._now = seed, 0
        self._playing: tuple[Any, Tick] | None = None

    def predict(self, observation: Any) -> Any:
        """From an environment's observation, its action. From an instance of a kit game, its move."""
        is_environment = hasattr(self._world, "action_of")
        if not (is_environment or isinstance(observation, self._world)):
            raise InputError(
                f"predict takes an instance of {self._world.__name__}, not {quoted(observation)}"
            )
        if self._playing is None or not (is_environment or self._playing[0] is observation):
            state = self._world() if is_environment else observation
            vars(state).setdefault("score", 0)
            self._playing = state, self._engine.decider(state, self._controller, self._seed, self._player)
            self._now = 0
        state, decide = self._playing
        if is_environment:
            state.steps = self._now
            state.observe(observation)
        move = decide(self._now)
        self._now += 1
        return state.action_of(move) if is_environment else move
