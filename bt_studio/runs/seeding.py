"""Starting a run from library trees."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from bt_studio.trees.models import NamedTree, Seeding, TreeVersion
from simulation.errors import InputError, quoted
from simulation.games import game_class
from simulation.schema import Json


def find_trees(project: Project, game: str, ids: Sequence[int]) -> list[NamedTree]:
    found = project.trees.filter(game=game_class(game).name).in_bulk(ids)
    for pk in ids:
        if pk not in found:
            raise InputError(f"the project has no tree {pk} for this game", field="seed_trees")
    return [found[pk] for pk in ids]


def latest_of(trees: Iterable[NamedTree]) -> list[TreeVersion]:
    return [tree.versions.latest("number") for tree in trees]


@contextmanager
def seed_arguments(versions: Sequence[TreeVersion]) -> Iterator[Json]:
    """For `RunSpec.build`. A refusal of a tree inside the block then gives its name, not its position."""
    names = {f"starting tree {number}": each.named_tree.name for number, each in enumerate(versions, start=1)}
    try:
        yield {"seed_trees": [each.text for each in versions], "tree_name": " and ".join(map(str, versions))}
    except InputError as error:
        if error.source in names:
            error.source, error.field = quoted(names[error.source]), "seed_trees"
        raise


def remember_seeds(run: Run, versions: Iterable[TreeVersion]) -> None:
    Seeding.objects.bulk_create(Seeding(run=run, version=each) for each in versions)


def seeds_of(run: Run) -> list[TreeVersion]:
    """The library's versions that a run started from. A repeat has those of the run that it repeats."""
    versions = TreeVersion.objects.filter(named_tree__game=run.game, named_tree__binned_at=None)
    while run.parent and not run.forked_at and run.parent.pk < run.pk:
        if run.read_spec().seed_trees != run.parent.read_spec().seed_trees:  # Another kind of method.
            break
        run = run.parent
    return list(versions.filter(seedings__run=run).select_related("named_tree").order_by("seedings"))
