"""`bt.roster`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bt_studio.commands.chosen import Numbers
from bt_studio.scripting import arguments
from bt_studio.scripting.arguments import GameLike, Maps, TreeLike
from bt_studio.scripting.running import Callback, Result, run
from bt_studio.scripting.trees import GameTree
from evolution.generation import Packed
from evolution.objectives.bot_map import MapTest
from evolution.rosters.choosing import Wish, choose
from evolution.rosters.personalities import Bot, Personalities
from evolution.rosters.spec import roster_spec
from evolution.rosters.text import roster_lines
from simulation.gym.policy import any_environment
from simulation.schema import Json
from simulation.trees import to_text

Strength = float | Literal["same"] | None


@dataclass(frozen=True, repr=False, eq=False)
class RosterResult:
    """A map of personalities, and a roster from it."""

    run: Result
    """With `history` and `to_studio()`."""
    _wish: Wish

    @property
    def bots(self) -> list[Bot]:
        """The roster. Each has a `name`, `description`, `cell`, `strength` and `features`."""
        return choose(self._personalities, self._wish).bots

    @property
    def all_bots(self) -> list[Bot]:
        """One for each cell that is filled."""
        return self._personalities.bots

    @property
    def notices(self) -> list[str]:
        """Where the map or the roster is not what was asked for."""
        return [*self._personalities.notices(), *choose(self._personalities, self._wish).notices]

    def tree(self, bot: Bot) -> GameTree:
        return GameTree.made(self._personalities.tree(bot), self.run._origin)

    def choose(self, size: int = 6, strength: Strength = None) -> "RosterResult":
        """Another roster from the same map."""
        return RosterResult(self.run, Wish.checked({"size": size, "strength": strength}))

    def __repr__(self) -> str:
        return "\n".join(roster_lines(self._personalities, choose(self._personalities, self._wish)))

    @cached_property
    def _personalities(self) -> Personalities:
        test = self.run.report
        assert isinstance(test, MapTest)
        return Personalities(Packed(self.run._steps[-1].packed), test)


@any_environment()
def roster(
    game: GameLike,
    features: str | Sequence[str] = (),
    *,
    size: int = 6,
    strength: Strength = None,
    seed: int = 0,
    start: TreeLike | Sequence[TreeLike] | None = None,
    opponent: TreeLike | Sequence[TreeLike] | None = None,
    maps: Maps = None,
    threads: int | None = None,
    callback: Callback | None = None,
    progress: bool | None = None,
    settings: Mapping[str, Json] | None = None,
    **more: Json,
) -> RosterResult:
    """Find the best bot for each mix of two features, and choose `size` that lie far apart.

    A feature is one of the game's or a formula, such as `"mean(column)"`, and may end in `=LOW..HIGH`.
    `strength` is a share of wins or a score for every bot, or "same". The rest is as for `evolve`.
    """
    numbers, kind = Numbers.checked({"seed": seed, "threads": threads}), arguments.kind_of(game)
    wish = Wish.checked({"size": size, "strength": strength})
    given, own_maps = {**wish.settings(), **(settings or {}), **more}, arguments.maps_of(kind, maps)
    loaded = kind({name: given[name] for name in kind.Settings.model_fields if name in given}, own_maps)
    trees = arguments.listed(start)
    spec = roster_spec(
        game=kind.name,
        features=list(map(str, arguments.listed(features))),
        opponent=arguments.rivals_of(loaded, opponent),
        seed=numbers.seed,
        settings=given,
        maps=own_maps,
        seed_trees=[to_text(arguments.tree_of(loaded, each)) for each in trees],
        tree_name=", ".join(arguments.tree_name(loaded, each) for each in trees),
    )
    return RosterResult(run(spec, game, numbers.threads, callback, progress), wish)
