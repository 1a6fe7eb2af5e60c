"""Trees in other tools' forms."""

import json
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from keyword import iskeyword
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from simulation.errors import InputError, known_name
from simulation.schema import Json
from simulation.trees.interop.btcpp_writer import to_btcpp, to_btcpp_files
from simulation.trees.interop.dot import to_dot
from simulation.trees.interop.python_module import to_py_trees
from simulation.trees.interop.runtimes.data import to_runtime
from simulation.trees.interop.svg import to_svg
from simulation.trees.interop.unknown_kinds import declared_kinds, unknown_kinds
from simulation.trees.json_form import to_json
from simulation.trees.model import Tree
from simulation.trees.text import to_text
from simulation.trees.vocabulary import Vocabulary

_NO_GAME = Vocabulary(())
_MODULES = {*sys.stdlib_module_names, "py_trees", "pydot", "pyparsing"}


@dataclass(frozen=True)
class Form:
    name: str
    title: str
    suffix: str
    media_type: str
    write: Callable[[Tree, Vocabulary], str]
    read: Callable[[str], Tree | None] | None = None
    """For a game's own form. It gives None for a text that is not in this form."""
    files: Callable[[Tree, Vocabulary], Mapping[str, str]] | None = None
    """For a form that is a zip: its texts by name. `write` then gives only the tree's own."""

    def file_name(self, stem: str) -> str:
        """From a word. A Python file's name must be one to import, and hide no module that it needs."""
        is_taken = stem in _MODULES or iskeyword(stem) or not stem.isidentifier()
        return f"{'tree_' if self.suffix == '.py' and is_taken else ''}{stem}{self.suffix}"


def _json_text(tree: Tree, vocabulary: Vocabulary) -> str:
    return json.dumps(to_json(tree), indent=2, ensure_ascii=False) + "\n"


FORMS = {
    form.name: form
    for form in (
        Form("text", "Text", ".bt", "text/plain", lambda tree, vocabulary: to_text(tree)),
        Form("json", "JSON", ".json", "application/json", _json_text),
        Form("btcpp", "BehaviorTree.CPP XML", ".xml", "application/xml", to_btcpp),
        Form(
            "btcpp_project",
            "BehaviorTree.CPP project",
            ".zip",
            "application/zip",
            to_btcpp,
            files=to_btcpp_files,
        ),
        Form("py_trees", "py_trees module", ".py", "text/x-python", to_py_trees),
        Form("runtime", "Data for a runtime", ".txt", "text/plain", to_runtime),
        Form("dot", "Graphviz DOT", ".dot", "text/vnd.graphviz", to_dot),
        Form("svg", "SVG picture", ".svg", "image/svg+xml", to_svg),
    )
}


def export(
    tree: Tree, form: str, vocabulary: Vocabulary | None = None, forms: Mapping[str, Form] = FORMS
) -> str:
    """The tree in one of `forms`. Raises InputError, naming the node, if the form cannot hold its meaning.

    The tree need not be one that a game can run. `vocabulary` adds what a game knows of its leaves and keys.
    """
    return forms[known_name("form", form, forms, field="to")].write(*_respelt(tree, vocabulary))


def export_zip(tree: Tree, form: Form, vocabulary: Vocabulary | None = None) -> bytes:
    """For a form with `files`. The same tree always gives the same bytes."""
    assert form.files
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in form.files(*_respelt(tree, vocabulary)).items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return data.getvalue()


def _respelt(tree: Tree, vocabulary: Vocabulary | None) -> tuple[Tree, Vocabulary]:
    """If the game can run the tree, its names are spelt as the game spells them."""
    if vocabulary:
        with suppress(InputError):
            tree = vocabulary.check(tree)
    return tree, vocabulary or _NO_GAME


def kinds_of(tree: Tree, vocabulary: Vocabulary | None = None, *, undeclared: bool = True) -> Json:
    """The nodes that the tree uses or declares and `vocabulary` lacks, as `Vocabulary.describe` would."""
    used, declared = (find(tree, vocabulary or _NO_GAME) for find in (unknown_kinds, declared_kinds))
    return [kind.describe() for name, kind in (declared | used).items() if undeclared or name in declared]
