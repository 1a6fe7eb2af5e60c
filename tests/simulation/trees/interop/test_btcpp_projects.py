import io
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from simulation.errors import InputError
from simulation.files.bundles import Bundle, Folder, zipped
from simulation.formats.trees import main_file, read_tree_files
from simulation.trees import Vocabulary, parse_text, read_tree, to_text
from simulation.trees.interop import export, kinds_of
from simulation.trees.interop.btcpp_project import Projects
from simulation.trees.interop.btcpp_writer import to_btcpp_files
from tests.simulation.trees.interop.test_btcpp import content

PALETTE = """<root BTCPP_format="4"><TreeNodesModel>
    <Action ID="Wait"><input_port name="seconds">How long.</input_port></Action>
    <Control ID="Sequence"/><Decorator ID="Rate"/></TreeNodesModel></root>"""


def file(*includes, tree=None, body="<a/>"):
    parts = [f'\n<include path="{path}"/>' for path in includes]
    parts += [f'<BehaviorTree ID="{tree}">{body}</BehaviorTree>'] if tree else []
    return f'<root BTCPP_format="4">{"".join(parts)}</root>'


def read(files):
    return read_tree_files(files, main_file(files))


def written(tree):
    return to_btcpp_files(parse_text(to_text(tree)), Vocabulary(()))


def test_a_real_project_exports_as_the_same_files(shared):
    files = Folder(shared / "trees" / "project")
    tree = read(files)
    again = written(tree)
    assert list(again) == ["SafetyBT.btproj", "safety.xml", "shutdown.xml"]
    assert {name: content(text) for name, text in again.items()} == {
        name: content(files[name]) for name in files
    }
    assert again["SafetyBT.btproj"].count("<include") == 2
    assert to_text(read(again)) == to_text(tree)

    whole = export(tree, "btcpp")
    assert "<include" not in whole
    assert whole.count('ID="ExecuteCommand"') == 1
    assert read_tree(whole).root == tree.root


def test_includes_are_relative_to_their_file_and_each_is_read_once():
    files = {
        "game/ai/main.xml": file("parts\\A.XML", "../common.xml", tree="Main", body='<SubTree ID="A"/>'),
        "game/ai/parts/a.xml": file("../../common.xml", tree="A", body='<SubTree ID="Common"/>'),
        "game/common.xml": '<root><BehaviorTree ID="Common">'
        "<SequenceStar><b/></SequenceStar></BehaviorTree></root>",
        "game/package.xml": "<package/>",
    }
    tree = read(Bundle([("game.zip", zipped(files.items()))]))
    assert [node.name for node in tree.walk() if node.name != "btcpp"] == [
        *("call", "subtree", "call"),
        *("subtree", "btcpp.StudioSequenceStar", "b"),
    ]
    assert list(written(tree)) == ["ai/main.xml", "ai/parts/a.xml", "common.xml"]


def test_files_chosen_one_by_one_get_their_folders_back():
    files = {"main.xml": file("parts/a.xml", tree="Main"), "a.xml": file("b.xml"), "b.xml": file(tree="B")}
    assert list(written(read(files))) == ["main.xml", "parts/a.xml", "parts/b.xml"]


def test_the_id_that_groot_gives_a_new_tree_is_kept():
    assert 'ID="BehaviorTree"' in written(read_tree(file(tree="BehaviorTree")))["tree.xml"]


def test_a_packages_file_is_found_among_those_given():
    main = '<root><include ros_pkg="robot" path="trees/a.xml"/></root>'
    assert read({"src/app/main.xml": main, "src/robot/trees/a.xml": file(tree="A")}).root.name == "a"


def test_nodes_of_ours_that_are_added_to_a_project_come_back():
    tree = read({"p.btproj": file("a.xml"), "a.xml": file(tree="A")})
    text = to_text(tree).replace("\na\n", '\nkey(name=n)\n\nguard(context="n < 1")\n  a\n')
    assert "guard" in text
    assert to_text(read(written(parse_text(text)))) == to_text(parse_text(text))


def test_each_file_that_none_includes_is_a_main_file():
    files = {
        "a.xml": file("c.xml"),
        "b.xml": file("c.xml", "gone.xml"),
        "c.xml": file(tree="C"),
        "d.xml": "<root",
    }
    assert Projects(files).main_files() == {
        "a.xml": ["a.xml", "c.xml"],
        "b.xml": ["b.xml", "c.xml"],
        "d.xml": ["d.xml"],
    }
    with pytest.raises(InputError, match=r"3 main files, so name one: 'a\.xml', 'b\.xml'"):
        read(files | {"d.xml": file(tree="D")})


def test_a_node_model_alone_is_a_palette_and_is_written_back_alone():
    tree = read_tree(PALETTE)
    kinds = [
        (each["name"], each["category"], [a["help"] for a in each["arguments"]]) for each in kinds_of(tree)
    ]
    assert kinds == [("btcpp.Wait", "action", ["How long."]), ("Rate", "decorator", [])]
    assert content(export(tree, "btcpp")) == content(PALETTE)
    started = parse_text(to_text(tree).replace("succeed", "btcpp.Wait"))
    assert "<Wait " in export(started, "btcpp")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.xml": file("b.xml"), "b.xml": file("gone.xml")}, "b.xml, line 2, .*'gone.xml' is missing"),
        ({"a.xml": file("b.xml"), "b.xml": file("a.xml")}, "circle: a.xml → b.xml → a.xml"),
        ({"a.xml": file("./a.xml")}, "circle: a.xml → a.xml"),
        ({"a.xml": file("../b.xml")}, "'../b.xml' is outside the files given"),
        ({"a.xml": file("/trees/b.xml")}, "'/trees/b.xml' is outside"),
        ({"in/a.xml": file("C:\\b.xml")}, "b.xml' is outside"),
        ({"a.xml": file("")}, "needs a path"),
        ({"a.xml": file("b.xml"), "b.xml": "<root>\n<oops"}, "b.xml, line 2, .*cannot be read"),
        ({"a.xml": file("b.xml", tree="T"), "b.xml": file(tree="T")}, "b.xml, .*'T' is also in a.xml"),
        ({"a.xml": file(tree="T", body='<include path="b.xml"/>')}, "cannot stand inside a tree"),
        ({f"{n}.xml": file(f"{n + 1}.xml") for n in range(201)}, "at most 200"),
        ({"a.xml": file("b.xml") + " " * 2**21, "b.xml": file("c.xml") + " " * 2**21}, "over the limit"),
        ({"p.btproj": "", "a.xml": file(tree="A")}, "p.btproj, line 1, .*cannot be read"),
        ({"a.txt": "a", "b.txt": "b"}, "none of the files"),
    ],
)
def test_a_bad_project_is_refused_by_name(files, cause):
    with pytest.raises(InputError, match=cause):
        read(files)


def test_a_link_does_not_lead_out_of_a_folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "out.xml").write_text(file(tree="Out"))
    (tmp_path / "in" / "main.xml").write_text(file("link.xml"))
    (tmp_path / "in" / "link.xml").symlink_to(tmp_path / "out.xml")
    with pytest.raises(InputError, match=r"'link\.xml' is missing"):
        read(Folder(tmp_path / "in"))


def bzipped():
    with ZipFile(data := io.BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a.xml", file(tree="A"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped([("a.xml", " " * 2**24)]), "limit of 8 MB"),
        (lambda: zipped((f"{n}", "") for n in range(10_001)), "over 10,000 files"),
        (lambda: zipped([("../a.xml", "")]), "leads outside"),
        (lambda: zipped([("a.xml", file(tree="A"))])[:60], "damaged"),
        (bzipped, "usual compression"),
    ],
)
def test_a_zip_is_bounded(make, cause):
    with pytest.raises(InputError, match=cause):
        read(Bundle([("p.zip", make())]))


def test_an_edited_path_cannot_lead_out_of_the_export():
    with pytest.raises(InputError, match=r"line 1, .*within the project"):
        written(parse_text("btcpp(xml=\"<file path='../a.xml'/>\")\na"))
