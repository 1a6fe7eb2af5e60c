"""An exported file keeps its author's names, and loads where it is meant to."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from simulation.trees import parse_text, read_tree, to_text
from simulation.trees.interop import export

FAULTS = Path(__file__).parents[2] / "faults"
DESCRIBED = (FAULTS / "described-subtree.xml").read_text()
CASED = (FAULTS / "cased.xml").read_text()


def exported(text):
    return ElementTree.fromstring(export(parse_text(text), "btcpp"))


def trees_of(root):
    return {each.get("ID"): each.get("_description") for each in root.findall("BehaviorTree")}


def without_flee(text):
    lines = text.splitlines(keepends=True)
    return "".join(
        each
        for each in lines
        if not each.strip().startswith(("call(", "subtree(", "sequence", "IsHurt", "RunTo"))
    )


def imported(api, text):
    file = SimpleUploadedFile("bot.xml", text.encode())
    return api.post("/api/trees/import/", {"file": file}, format="multipart").json()


def converted(api, text, to, **more):
    return api.post("/api/convert/", {"text": text, "to": to, **more}).json()


def test_a_renamed_subtree_takes_its_attributes_along():
    root = exported(to_text(read_tree(DESCRIBED)).replace("=Flee)", "=Hide)"))
    assert root.get("main_tree_to_execute") == "Guard"
    assert trees_of(root) == {"Guard": "Main guard AI", "Hide": "Run to cover"}


def test_a_deleted_subtree_leaves_the_main_tree_as_it_was():
    root = exported(without_flee(to_text(read_tree(DESCRIBED))))
    assert (root.get("main_tree_to_execute"), trees_of(root)) == ("Guard", {"Guard": "Main guard AI"})

    above = """<root BTCPP_format="4" main_tree_to_execute="MainTree">
        <BehaviorTree ID="Flee" _description="Run"><IsHurt/></BehaviorTree>
        <BehaviorTree ID="MainTree"><Patrol/></BehaviorTree></root>"""
    assert trees_of(exported(without_flee(to_text(read_tree(above))))) == {"MainTree": None}


@pytest.mark.parametrize("xml", [CASED, CASED.partition("\n")[0] + "</root>"], ids=["model", "no model"])
def test_an_imported_files_nodes_keep_their_spelling(api, xml):
    tree = imported(api, xml)
    assert (tree["game"], tree["latest"]["problem"]) == ("pacman", None)
    for text in (tree["latest"]["text"], xml):
        root = ElementTree.fromstring(converted(api, text, "btcpp", game="pacman")["text"])
        assert [each.tag for each in root.find("BehaviorTree/*")] == ["Escape", "MoveToEatAnyPill"]
        assert [
            each.get("ID") for each in root.find("TreeNodesModel") if each.get("ID").lower() == "escape"
        ] == ["Escape"]


def test_one_name_does_not_make_a_tree_a_games(api):
    assert imported(api, (FAULTS / "guard.xml").read_text())["game"] == ""


def test_calls_with_one_remark_have_paths_of_their_own():
    text = (FAULTS / "same-remark.bt").read_text()
    assert [each.get("name") for each in exported(text).iter("SubTree")] == ["run away", None]
    assert to_text(read_tree(export(parse_text(text), "btcpp"))) == to_text(parse_text(text))


@pytest.mark.parametrize(
    ("name", "loadable"),
    [
        ("root", "root_"),
        ("Sequence", "Sequence_"),
        ("eat", "eat_"),
        ('"run away"', "run_away"),
        ("a.b", "a_b_"),
    ],
)
def test_a_subtree_gets_an_id_that_behaviortree_cpp_loads(name, loadable):
    text = f"call(subtree={name})\nsubtree(name={name})\n  eat\nsubtree(name=a_b)\n  fail\n"
    root = exported(text)
    assert list(trees_of(root)) == ["MainTree", loadable, "a_b"]
    assert root.find(".//SubTree").get("ID") == loadable
    assert read_tree(export(parse_text(text), "btcpp")) == parse_text(text)


def test_a_lone_tree_gets_the_id_that_a_file_with_a_model_needs():
    tree = read_tree('<root BTCPP_format="4"><BehaviorTree><a/></BehaviorTree></root>')
    assert list(trees_of(exported(to_text(tree)))) == ["MainTree"]


def test_a_module_does_not_hide_one_that_it_needs(api, tmp_path):
    module = converted(api, "not\n  eat", "py_trees", name="random")
    (tmp_path / module["filename"]).write_text(module["text"])
    ran = subprocess.run([sys.executable, module["filename"]], cwd=tmp_path, capture_output=True, text=True)
    assert "Tick 0: FAILURE" in ran.stdout, ran.stderr
    names = [
        converted(api, "eat", "py_trees", name=name)["filename"]
        for name in ("py trees", "2nd", "class", "mine")
    ]
    assert names == ["tree_py_trees.py", "tree_2nd.py", "tree_class.py", "mine.py"]
