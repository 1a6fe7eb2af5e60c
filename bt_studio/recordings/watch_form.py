"""What the form above a library or built-in tree's game offers."""

from typing import NamedTuple

from bt_studio.maps.models import MapSet
from bt_studio.recordings.watching import TreeShowing
from bt_studio.trees.versions import latest_versions
from simulation.game import Game

Options = list[tuple[object, str]]


class Select(NamedTuple):
    name: str
    label: str
    options: Options
    chosen: object


def tree_selects(showing: TreeShowing) -> list[Select]:
    """Those that leave a choice."""
    sets = MapSet.objects.filter(project=showing.project_id, game=showing.game.name).values_list("pk", "name")
    selects = [
        Select("opponent", "Opponent", _opponents(showing), showing.source["opponent"]),
        Select("map_set", "Maps", [("", "Built-in"), *sets], showing.source.get("map_set", "")),
    ]
    if showing.version and (own := showing.version.settings_text):
        options: Options = [("", f"Its own: {own}"), ("default", "The game’s defaults")]
        selects.append(Select("rules", "Settings", options, showing.source.get("rules", "")))
    return [_trees(showing), *(each for each in selects if len(each.options) > 1)]


def _trees(showing: TreeShowing) -> Select:
    if showing.version is None:
        return Select("tree", "Tree", [(name, name) for name in showing.game.built_in_trees()], showing.title)
    numbers = showing.version.named_tree.versions.order_by("-number").values_list("pk", "number")
    return Select("tree_version", "Version", [(pk, str(n)) for pk, n in numbers], showing.version.pk)


def _opponents(showing: TreeShowing) -> Options:
    options, chosen = opponent_options(showing.project_id, showing.game), showing.source["opponent"]
    return options if chosen in dict(options) else [*options, (chosen, str(chosen))]


def opponent_options(project: int, game: Game) -> Options:
    options: Options = [(name, name) for name in game.opponents]
    if kind := game.opposing_kind():
        options += [
            (name, f"Built-in tree {name}") for name in kind.built_in_trees() if name not in game.opponents
        ]
        options += [(f"version:{each.pk}", str(each)) for each in latest_versions(project, kind.name)]
    return options
