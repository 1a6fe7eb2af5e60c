"""Reading and writing trees in the common forms and in the games' own."""

from collections.abc import Mapping
from functools import partial

from simulation.errors import InputError, known_name, quoted, reading, unknown
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.trees import Tree, Vocabulary, read_tree
from simulation.trees.interop import FORMS, Form
from simulation.trees.interop.btcpp_names import with_spellings_kept
from simulation.trees.interop.btcpp_project import Projects
from simulation.trees.interop.runtimes.data import to_runtime
from simulation.trees.interop.runtimes.languages import LANGUAGES

_MAINS_LISTED = 8


def read_any_tree(text: str, vocabulary: Vocabulary | None = None) -> Tree:
    """A tree of any game or of none. The games are loaded only if the common forms cannot read it.

    Given the `vocabulary` that it is for, a tree from XML keeps the file's spelling for its export.
    """
    try:
        return spelt_for(vocabulary, read_tree(text), text) if vocabulary else read_tree(text)
    except InputError:
        for name in game_names():
            if tree := game_class(name).import_tree(text):
                return tree
        raise


def main_file(files: Mapping[str, str], wanted: str | None = None, field: str = "main") -> str:
    """The file among some that a tree is read from: the `wanted` one, or the only one that none includes."""
    if wanted:
        named = [wanted] if wanted in files else [name for name in files if name.endswith(f"/{wanted}")]
        if len(named) != 1:
            raise InputError(unknown("file", wanted, Projects(files).main_files()), field=field)
        return named[0]
    projects = Projects(files)
    mains = list(files if len(files) == 1 else projects.main_files())
    if not mains:
        raise InputError("none of the files is a BehaviorTree.CPP file or project")
    if len(mains) > 1:
        for name in mains:  # The one that includes the others may be damaged.
            projects.check_readable(name)
        some = ", ".join(map(quoted, mains[:_MAINS_LISTED])) + ", …" * (len(mains) > _MAINS_LISTED)
        raise InputError(f"there are {len(mains)} main files, so name one: {some}", field=field)
    return mains[0]


def read_tree_files(files: Mapping[str, str], main: str) -> Tree:
    """The tree in the file `main`, in any form. If that is XML, it may include others of the `files`."""
    with reading(main):
        return Projects(files).tree(main) if _is_xml(files[main]) else read_any_tree(files[main])


def spelt_for(vocabulary: Vocabulary, tree: Tree, text: str) -> Tree:
    """A tree that was read from `text`. If that is XML, it keeps the file's spelling for its export."""
    return with_spellings_kept(tree, vocabulary) if _is_xml(text) else tree


def _is_xml(text: str) -> bool:
    return text.lstrip().startswith("<")


def forms_for(game: Game | type[Game] | None) -> dict[str, Form]:
    moves = game.how_moves_are_decided if game else ""
    starters = (
        Form(
            name,
            each.title,
            ".zip",
            "application/zip",
            to_runtime,
            files=partial(each.starter_files, moves=moves),
        )
        for name, each in LANGUAGES.items()
    )
    return FORMS | {form.name: form for form in (*starters, *(game.tree_forms if game else ()))}


def form_named(name: str, game: Game | None, field: str) -> Form:
    forms = forms_for(game)
    for other in map(game_class, () if name.casefold() in forms else game_names()):
        if any(form.name == name.casefold() for form in other.tree_forms):
            raise InputError(
                f"this form is for trees of the game '{other.name}': name that game", field=field
            )
    return forms[known_name("form", name, forms, field=field)]
