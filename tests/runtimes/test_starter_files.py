"""The zip that the editor, the API and `convert` give for an engine."""

import json
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from gdtoolkit.parser import parser
from rest_framework.test import APIClient

from simulation.errors import InputError
from simulation.games import built_in_games, load_game
from simulation.trees import Key, Node, Tree, Vocabulary, parse_text
from simulation.trees.interop import export
from simulation.trees.interop.runtimes.languages import LANGUAGES
from tests.btcpp.shipped import shipped_trees
from tests.runtimes.cases import VOCABULARY
from tests.runtimes.engines import build, run

AWKWARD = 'Says "stop" \\\n*/ } {x} é\x00 and ends in \\'
MAINS = {
    "cpp": """
#include <fstream>
#include "leaves.hpp"
int main(int, char** arguments) {
  const auto leaves = make_leaves();
  std::ifstream file(arguments[1]);
  for (std::string text; std::getline(file, text);) {
    bt_studio::Tree<Actor> tree;
    Actor actor;
    if (tree.read(text, leaves)) bt_studio::Agent<Actor>(tree).tick(actor);
    std::cout << tree.error() << "ticked\\n";
  }
}""",
    "csharp": """
class Program { static void Main(string[] arguments) {
  foreach (string text in System.IO.File.ReadAllLines(arguments[0])) {
    new BtStudio.Agent<Actor>(new BtStudio.Tree<Actor>(text, Actor.MakeLeaves())).Tick(new Actor());
    System.Console.WriteLine("ticked");
  }
}}""",
    "gdscript": """
extends SceneTree
const Actor = preload("actor.gd")
func _init():
\tvar file = File.new()
\tfile.open(OS.get_cmdline_args()[-1], File.READ)
\tfor text in file.get_as_text().split("\\n", false):
\t\tvar tree = Actor.BT.TreeData.new(text, Actor.make_leaves())
\t\tActor.BT.Agent.new(tree).tick(Actor.new())
\t\tprint(tree.error + "ticked")
\tquit()
""",
}


def everything(vocabulary):
    tests = [Node("test", (), (("that", f"{key.name} == {key.name}"),)) for key in vocabulary.keys]
    return Tree(Node("parallel", (*(Node(leaf.name) for leaf in vocabulary.leaves), *tests)))


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_stubs_build_and_tick_every_built_in_tree_ghost_leaf_and_key(language, tmp_path):
    games = [load_game(name) for name in built_in_games()]
    awkward = Vocabulary(
        [replace(leaf, help=AWKWARD) for leaf in VOCABULARY.leaves],
        [*VOCABULARY.keys, Key("X", "bool", AWKWARD)],
    )
    vocabularies = [awkward, *(game.vocabulary for game in games)]
    joined = Vocabulary(  # One program for all, since compiling is slow.
        [leaf for each in vocabularies for leaf in each.leaves],
        {key.name: key for each in vocabularies for key in each.keys}.values(),
    )
    for name, text in language.starter_files(everything(joined), joined).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    trees = [(tmp_path / "tree.txt").read_text("utf-8")]
    trees += [export(tree, "runtime", vocabulary) for _, tree, vocabulary in shipped_trees()]
    (tmp_path / "all.txt").write_text("\n".join(each.replace("\n", " ") for each in trees), encoding="utf-8")
    main = tmp_path / f"main.{language.runtime.split('.')[1].replace('hpp', 'cpp')}"
    main.write_text(MAINS[language.name])
    command = build(language.name, tmp_path, main, *[tmp_path / "Actor.cs"] * (language.name == "csharp"))
    assert run([*command, tmp_path / "all.txt"]) == ["ticked"] * len(trees)
    if language.name == "gdscript":
        assert parser.parse((tmp_path / "actor.gd").read_text("utf-8")).children


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_api_and_the_commands_give_the_same_files(language, tmp_path, django_user_model):
    client = APIClient()
    client.force_authenticate(django_user_model.objects.create_user("ada"))
    text = 'selector\n  test(that="lives > 1")\n  movetoeatanypill\n'
    asked = {"text": text, "to": language.name, "game": "pacman", "name": "My bot"}
    answer = client.post("/api/convert/", asked, format="json").json()
    (tmp_path / "bot.bt").write_text(text)
    convert = ["convert", tmp_path / "bot.bt", "--game", "pacman", "--to"]
    call_command(*convert, language.name, "--out", tmp_path / "bot.zip")
    assert (answer["filename"], b64decode(answer["zip"])) == (
        "my_bot.zip",
        (tmp_path / "bot.zip").read_bytes(),
    )
    archive = ZipFile(BytesIO(b64decode(answer["zip"])))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert files[language.runtime] == json.loads(call_command("runtime", language.name, "--json"))["text"]
    assert files["tree.txt"] == answer["text"] == call_command(*convert, "runtime")
    assert "The last action to succeed" in " ".join(files["README.md"].split())
    assert "Head for the nearest pill" in files[language.stubs]
    assert "moveAwayFromGhost" not in files[language.stubs]


def test_a_zip_needs_a_file_and_never_replaces_the_tree(tmp_path):
    (tmp_path / "bot.bt").write_text("flee")
    with pytest.raises(CommandError, match=r"add --out FILE\.zip"):
        call_command("convert", tmp_path / "bot.bt", "--to", "cpp")
    with pytest.raises(CommandError, match="would be overwritten"):
        call_command("convert", tmp_path / "bot.bt", "--to", "cpp", "--out", tmp_path / "bot.bt")
    with pytest.raises(CommandError, match="choose from csharp, cpp, gdscript"):
        call_command("runtime", "lua")


def test_a_tree_of_no_game_exports_its_own_leaves():
    assert "flee(speed) 0 1" in export(parse_text("selector\n  flee(speed=1.5)\n  flee"), "runtime")
    with pytest.raises(InputError, match="give its game"):
        export(parse_text('test(that="lives > 1")'), "runtime")
    with pytest.raises(InputError, match="should be a number"):
        export(parse_text("flee(to=home)"), "runtime")
