"""Adding to a project's library. Callers check access; faults are InputErrors."""

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.projects.models import Project
from bt_studio.trees.models import NamedTree, TreeVersion
from simulation.errors import InputError, quoted
from simulation.games import game_class, load_game
from simulation.trees import Tree, to_text


@transaction.atomic
def create_tree(project: Project, game: str, name: str, tree: Tree, user: User, note: str = "") -> NamedTree:
    named, is_new = NamedTree.objects.get_or_create(project=project, game=game_class(game).name, name=name)
    if not is_new:
        raise InputError(f"there is already a tree called {quoted(name)}; add a version to it", field="name")
    add_version(named, tree, user, note)
    return named


@transaction.atomic
def add_version(named: NamedTree, tree: Tree, user: User, note: str = "") -> TreeVersion:
    """Save `tree` as the next version. Two people saving at once get a version each."""
    try:
        tree = load_game(named.game).vocabulary.check(tree)
    except InputError as error:
        error.field = "tree"
        raise
    NamedTree.objects.select_for_update().get(pk=named.pk)
    number = named.versions.count() + 1
    return named.versions.create(
        number=number, text=to_text(tree), size=tree.size, note=note, created_by=user
    )
