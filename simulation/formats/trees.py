"""Reading and writing trees in the common forms and in the games' own."""

from functools import partial

from simulation.errors import InputError, known_name
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.trees import Tree, Vocabulary, read_tree
from simulation.trees.interop import FORMS, Form
from simulation.trees.interop.btcpp_names import with_spellings_kept
from simulation.trees.interop.runtimes.data import to_runtime
from simulation.trees.interop.runtimes.languages import LANGUAGES


def read_any_tree(text: str, vocabulary: Vocabulary | None = None) -> Tree:
    """A tree of any game or of none. The games are loaded only if the common forms cannot read it.

    Given the `vocabulary` that it is for, a tree from XML keeps the file's spelling for its export.
    """
    try:
        is_xml = text.lstrip().startswith("<")
        return with_spellings_kept(read_tree(text), vocabulary) if vocabulary and is_xml else read_tree(text)
    except InputError:
        for name in game_names():
            if tree := game_class(name).import_tree(text):
                return tree
        raise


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
