"""The run that fills a map of personalities."""

from collections.abc import Sequence
from typing import Any

from evolution.objectives.personality import Features
from evolution.objectives.traits import FIELD, named_trait, offered_traits
from evolution.rivals import SELF, Rival, split_names
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import game_class

METHOD = "map-elites"


def roster_spec(
    *, game: str, features: Sequence[str] = (), opponent: str | Sequence[Rival] | None = None, **more: Any
) -> RunSpec:
    """The game's usual features make up the two. The rest is as for `RunSpec.build`."""
    if len(features) > 2:
        raise InputError(f"a map has two, not {len(features):,}", field=FIELD)
    names = (
        split_names(opponent)
        if isinstance(opponent, str | None)
        else [r.name for r in opponent if not r.tree]
    )
    if SELF.name in (str(name).casefold() for name in names):
        raise InputError("a map needs opponents that stay the same; name one, or a mix", field="opponent")
    kind = game_class(game)
    taken = [named_trait(kind, each).name for each in features]
    usual = [each.name for each in offered_traits(kind) if each.name not in taken]
    task = Features.checked({FIELD: [*features, *usual][:2]})
    return RunSpec.build(game=game, method=METHOD, task=task, opponent=opponent, **more)
