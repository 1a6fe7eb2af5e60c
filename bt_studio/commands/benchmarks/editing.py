"""Reading, checking and converting a tree, and what the editor asks of the server."""

from collections.abc import Iterator
from functools import partial
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.projects.services import local_user
from bt_studio.trees.services import create_tree
from simulation.files.bundles import Bundle, zipped
from simulation.formats.trees import read_tree_files
from simulation.game import Game
from simulation.trees import Node, Tree, compile_tree, parse_text, to_text
from simulation.trees.interop import FORMS, export


def measure(bench: Workbench) -> Iterator[Figure]:
    for size in bench.sizes(100, 1_000):
        tree = rules(bench.game, size)
        yield from _converting(bench, tree, f"{tree.size:,} nodes")
        yield from _in_the_editor(bench, tree, f"{tree.size:,} nodes")
    for count in bench.sizes(3, 100):
        yield from _project(bench, count)


def rules(game: Game, size: int) -> Tree:
    """A selector of random rules, each of three conditions and an action."""
    random, vocabulary = Random(size), game.vocabulary

    def rule() -> Node:
        kinds = [*random.choices(vocabulary.conditions, k=3), random.choice(vocabulary.actions)]
        return Node("sequence", tuple(Node(kind.name) for kind in kinds))

    return Tree(Node("selector", tuple(rule() for _ in range(size // 5))))


def _converting(bench: Workbench, tree: Tree, case: str) -> Iterator[Figure]:
    game, text = bench.game, to_text(tree)
    yield timed(f"{case}: parse", "library", partial(parse_text, text))
    yield timed(f"{case}: check and compile", "library", partial(compile_tree, tree, game.vocabulary))
    for form in FORMS:
        yield timed(f"{case}: to {form}", "library", partial(export, tree, form, game.vocabulary))
        yield bench.send(f"{case}: to {form}", "/api/convert/", {"text": text, "to": form, "game": game.name})
    file = bench.file("tree.bt", text.encode())
    yield from bench.command(f"{case}: to svg", "convert", file, "--game", game.name, "--to", "svg")


def _project(bench: Workbench, count: int) -> Iterator[Figure]:
    part, case = export(rules(bench.game, 30), "btcpp"), f"a project of {count} files: import"
    files = {f"{number}.xml": part.replace("MainTree", f"Tree{number}") for number in range(1, count)}
    includes = "".join(f'<include path="{name}"/>' for name in files)
    files = {name: text.partition("<TreeNodesModel")[0] + "</root>" for name, text in files.items()}
    data = zipped({"project.btproj": f"<root>{includes}</root>", **files}.items())
    yield timed(case, "library", lambda: read_tree_files(Bundle([("project.zip", data)]), "project.btproj"))
    yield from bench.command(case, "convert", bench.file("project.zip", data), "--to", "text")
    form = {"project": bench.project.pk}
    yield timed(
        case,
        "API",
        lambda: bench.post("/api/trees/import/", form | {"file": SimpleUploadedFile("p.zip", data)}),
    )


def _in_the_editor(bench: Workbench, tree: Tree, case: str) -> Iterator[Figure]:
    game, text = bench.game.name, to_text(tree)
    named = create_tree(bench.project, game, f"{case} of {game}", tree, local_user())
    api = f"/api/trees/{named.pk}/"
    yield bench.fetch(f"{case}: open", named.get_absolute_url())
    yield bench.send(f"{case}: check", "/api/drafts/check/", {"text": text, "game": game})
    yield bench.send(f"{case}: save", f"{api}versions/", {"tree": to_text(rules(bench.game, tree.size))})
    yield bench.fetch(f"{case}: compare versions", f"{api}diff/?old=1&new=2")
    trial = {"game": game, "tree": text, "beside": to_text(bench.baseline), "map_set": bench.map_set.pk}
    yield bench.send(f"{case}: try it", "/api/drafts/try/", trial)
