"""A run's opponents, as plain data."""

from collections.abc import Sequence

from simulation.errors import InputError
from simulation.game import Game, Opponent
from simulation.schema import Schema
from simulation.trees import Tree, parse_text, to_text

MAX_RIVALS = 10
_LONGEST_NAME = 60


class Rival(Schema):
    name: str
    """Without `tree`, that of one of the game's bots."""
    tree: str | None = None

    def load(self) -> Opponent:
        return parse_text(self.tree) if self.tree else self.name


SELF = Rival(name="self")
"""Among a new run's opponents, it asks for self-play."""


def named_rival(game: Game, name: str | None, tree: Tree | None = None) -> Rival:
    """As `rival`, for a run, which can also play itself."""
    if tree or (name or "").casefold() != SELF.name:
        return rival(game, name, tree)
    if not game.is_duel:
        raise InputError(f"no tree can play against another in {game.title}", field="opponent")
    return SELF


def with_founders(game: Game, rivals: Sequence[Rival]) -> list[Rival]:
    """SELF gives way to the built-in players, as many as there is room for."""
    if SELF not in rivals:
        return list(rivals)
    named = {
        each.name: each for each in rivals if each != SELF and (each.tree or each.name not in game.opponents)
    }
    built_in = [Rival(name=name) for name in game.opponents if name not in named]
    return [*built_in[: max(MAX_RIVALS - len(named), 0)], *named.values()]


def rival(game: Game, name: str | None, tree: Tree | None = None) -> Rival:
    """`name` is that of a bot or a built-in tree; or else it is any name to show for `tree`."""
    checked = game.check_opponent(tree or name)
    shown = (name or "a tree")[:_LONGEST_NAME] if tree else game.opponent_name(name)
    return Rival(name=shown, tree=to_text(checked) if isinstance(checked, Tree) else None)


def against(game: Game | type[Game], opponent: str) -> str:
    """The words that follow a player's name, if there is anyone to play against."""
    return f" against {opponent}" if game.has_opponent else ""


def split_names(names: str | None) -> list[str | None]:
    """The names between commas. With none, None stands for the game's own choice."""
    return [name.strip() for name in (names or "").split(",") if name.strip()] or [None]


def check_mix(rivals: Sequence[Rival], games: int | None) -> None:
    """`games` are those of a tree that is to meet them all."""
    if len(rivals) > MAX_RIVALS:
        raise InputError(f"a mix can have {MAX_RIVALS} opponents, not {len(rivals):,}", field="opponent")
    if games is not None and games < len(rivals):
        raise InputError(f"should be at least {len(rivals)}, so that each opponent is played", field="games")
