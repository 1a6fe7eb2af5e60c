"""Changing a project's library. Callers check access; faults are InputErrors."""

from contextlib import suppress
from itertools import count
from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from bt_studio.projects.models import Project
from bt_studio.transfers import upload_text
from bt_studio.trees.drafts import likely_game, vocabulary_of
from bt_studio.trees.models import NamedTree, TreeVersion
from simulation.errors import InputError, quoted, reading
from simulation.tree_forms import read_any_tree
from simulation.trees import Tree, parse_text, to_text

_LONGEST_IMPORTED_NAME = 90  # Leaves room for a number after it.


@transaction.atomic
def create_tree(project: Project, game: str, name: str, tree: Tree, user: User, note: str = "") -> NamedTree:
    named = NamedTree(project=project)
    change_tree(named, name=name, game=game)
    add_version(named, tree, user, note)
    return named


def change_tree(named: NamedTree, *, name: str | None = None, game: str | None = None) -> None:
    """Rename a tree or give it to another game. Its versions stay as they are."""
    named.name = named.name if name is None else name
    named.game = named.game if game is None else game
    try:
        with transaction.atomic():
            named.save()
    except IntegrityError:
        cause = f"there is already a tree called {quoted(named.name)}; choose another name"
        raise InputError(cause, field="name") from None


@transaction.atomic
def import_tree(project: Project, file: UploadedFile[bytes], game: str | None, user: User) -> NamedTree:
    """A new tree named after its file. Without a game, its leaves decide."""
    with reading(str(file.name)):
        text = upload_text(file)
        game = likely_game(read_any_tree(text)) if game is None else game
        tree = read_any_tree(text, vocabulary_of(game))
    stem = PurePath(str(file.name)).stem[:_LONGEST_IMPORTED_NAME]
    taken = set(project.trees.filter(game=game, name__startswith=stem).values_list("name", flat=True))
    names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name not in taken)
    return create_tree(project, game, name, tree, user, f"Imported from {file.name}")


@transaction.atomic
def add_version(named: NamedTree, tree: Tree, user: User | None, note: str = "") -> TreeVersion:
    """Save `tree` as the next version, even if it cannot run. Two people saving at once get one each."""
    with suppress(InputError):
        tree = vocabulary_of(named.game).check(tree)
    text = to_text(tree)
    parse_text(text)  # Written out in full, it must still be within the limits.
    NamedTree.with_binned.select_for_update().get(pk=named.pk)
    number = named.versions.count() + 1
    return named.versions.create(number=number, text=text, size=tree.size, note=note, created_by=user)
