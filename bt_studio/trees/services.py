"""Changing a project's library. Callers check access; faults are InputErrors."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, Self

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from bt_studio.projects.models import Project
from bt_studio.trees.drafts import likely_game, vocabulary_of
from bt_studio.trees.models import NamedTree, TreeVersion
from simulation.errors import InputError, quoted
from simulation.files import MAX_FILE_BYTES
from simulation.files.bundles import Bundle
from simulation.formats.trees import main_file, read_tree_files, spelt_for
from simulation.game import Game
from simulation.games import game_class
from simulation.schema import Json
from simulation.trees import Tree, parse_text, to_text

_LONGEST_IMPORTED_NAME = 90  # Leaves room for a number after it.


class Source(NamedTuple):
    """The run that a version comes from, and the game's settings that it is played under."""

    run_id: int | None
    settings: Mapping[str, Json]

    @classmethod
    def of_version(cls, version: TreeVersion | None) -> Self:
        return cls(version.run_id, version.played_under) if version else cls(None, {})


def usual_opponent(game: Game | type[Game], of_its_run: str | None) -> str:
    """For a tree from a run, that run's, if it was one of the game's own."""
    if of_its_run and of_its_run in [*game.opponents, *game.opposing_trees()]:
        return of_its_run
    return game.default_opponent


def find_source(
    project: Project,
    game: str,
    run: int | None,
    settings: Mapping[str, Json] | None,
    edited: TreeVersion | None = None,
) -> Source:
    """That of the run, or else of the version that was edited. `settings` replace its own."""
    source = Source.of_version(edited)
    if run:
        if not (found := project.runs.filter(pk=run, game=game).first()):
            raise InputError(f"the project has no run {run} of this game", field="run")
        source = Source(found.pk, found.read_spec().game_settings)
    if settings and not game:
        raise InputError("a tree of no game has none", field="settings")
    if settings is None:
        return source
    return source._replace(
        settings=settings and game_class(game).Settings.checked(settings).model_dump(mode="json")
    )


@transaction.atomic
def create_tree(
    project: Project,
    game: str,
    name: str,
    tree: Tree,
    user: User,
    note: str = "",
    source: Source | None = None,
) -> NamedTree:
    named = NamedTree(project=project)
    change_tree(named, name=name, game=game)
    add_version(named, tree, user, note, source)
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


def bundle_of(file: list[UploadedFile[bytes]], path: list[str]) -> Bundle:
    if path and len(path) != len(file):
        raise InputError(f"there are {len(file)} files, but {len(path)} paths", field="path")
    if sum(each.size or 0 for each in file) > MAX_FILE_BYTES:
        raise InputError(f"what was sent is over the limit of {MAX_FILE_BYTES >> 20} MB", field="file")
    paths = path or [str(each.name) for each in file]
    return Bundle(zip(paths, (each.read() for each in file), strict=True))


@transaction.atomic
def import_tree(project: Project, files: Bundle, main: str | None, game: str | None, user: User) -> NamedTree:
    """A new tree named after its main file. Without a game, its leaves decide."""
    main = main_file(files, main)
    tree = read_tree_files(files, main)
    game = likely_game(tree) if game is None else game
    tree = spelt_for(vocabulary_of(game), tree, files[main])
    name = unused_name(project, game, PurePath(main).stem)
    return create_tree(project, game, name, tree, user, f"Imported from {main}")


def unused_name(project: Project, game: str, wanted: str) -> str:
    stem = wanted[:_LONGEST_IMPORTED_NAME]
    taken = set(project.trees.filter(game=game, name__startswith=stem).values_list("name", flat=True))
    names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


@transaction.atomic
def add_version(
    named: NamedTree, tree: Tree, user: User | None, note: str = "", source: Source | None = None
) -> TreeVersion:
    """Save `tree` as the next version, even if it cannot run. Two people saving at once get one each.

    Without a source, it has that of the latest version.
    """
    with suppress(InputError):
        tree = vocabulary_of(named.game).check(tree)
    text = to_text(tree)
    parse_text(text)  # Written out in full, it must still be within the limits.
    NamedTree.with_binned.select_for_update().get(pk=named.pk)
    number = named.versions.count() + 1
    run_id, settings = source or Source.of_version(named.versions.last())
    return named.versions.create(
        number=number,
        text=text,
        size=tree.size,
        note=note,
        created_by=user,
        run_id=run_id,
        game_settings=settings,
        settings_game=named.game if settings else "",
    )
