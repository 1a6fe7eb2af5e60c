import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from simulation.errors import InputError
from simulation.files import read_text
from simulation.trees import parse_text, read_tree, to_text
from simulation.trees.foreign import foreign_cause
from simulation.trees.interop import export, kinds_of
from simulation.trees.interop.counterparts import GENERATED
from simulation.trees.language import KINDS_BY_NAME
from tests.simulation.trees.scripted import VOCABULARY, expect

FILES = {
    "groot_crossdoor_v3": 13,
    "husarion_safety_v4": 20,
    "nav2_navigate_to_pose_v4": 38,
    "turtlebot_queue_v4": 7,
}


def document(body, version='BTCPP_format="4"', more=""):
    main = f'<BehaviorTree ID="MainTree">\n{body}\n</BehaviorTree>'
    return f'<root {version} main_tree_to_execute="MainTree">\n{main}{more}</root>'


def shape(element, in_tree=False):
    """All that an element says, whether its nodes are in the compact or the explicit form."""
    tag, attributes = element.tag, dict(element.attrib)
    if in_tree and tag in ("Action", "Condition"):
        tag = attributes.pop("ID")
    children = [shape(child, in_tree or tag == "BehaviorTree") for child in element]
    return tag, attributes, (element.text or "").strip(), children


def content(xml):
    root = ElementTree.fromstring(xml)
    models = [shape(each) for each in root.findall("TreeNodesModel/*") if "_studio" not in each.attrib]
    comments = " ".join(re.findall("<!--(.*?)-->", xml, re.DOTALL)).split()
    trees = [shape(each) for each in root.findall("BehaviorTree")]
    return root.attrib | {"BTCPP_format": "4"}, trees, models, comments


@pytest.mark.parametrize(("name", "nodes"), FILES.items())
def test_a_real_file_imports_draws_and_exports_with_nothing_lost(shared, name, nodes):
    original = read_text(shared / "trees" / "xml" / f"{name}.xml")
    tree = read_tree(original)
    text = to_text(tree)
    exported = export(parse_text(text), "btcpp")
    assert content(exported) == content(original)
    assert to_text(read_tree(exported)) == text
    drawn = Counter(each.get("class") for each in ElementTree.fromstring(export(tree, "svg")))
    assert drawn.total() - drawn[None] - drawn["node definition"] == nodes
    with pytest.raises(InputError, match=r"line \d+"):
        VOCABULARY.check(tree)


def test_a_file_of_exact_nodes_and_a_games_leaves_runs():
    body = '<Sequence name="Eat, then flee"><Action ID="A"/><SubTree ID="Flee"/></Sequence>'
    flee = '<BehaviorTree ID="Flee"><Inverter><b/></Inverter></BehaviorTree>'
    expect(read_tree(document(body, more=flee)), ["a b: R", "b: S"], b="RF")


@pytest.mark.parametrize(
    ("element", "line"),
    [
        ("<ReactiveSequence>", "sequence"),
        ("<Sequence>", "sequence(memory=true)"),
        ("<ReactiveFallback>", "selector"),
        ("<Fallback>", "selector(memory=true)"),
        ("<Parallel>", "parallel(failures=any)"),
        ('<Parallel success_count="1" failure_count="-1">', "parallel(successes=any)"),
        ('<Parallel success_count="{n}">', 'btcpp.Parallel(success_count="{n}")'),
        ("<KeepRunningUntilFailure>", "until(status=failure)"),
        ('<RunOnce then_skip="false">', "once"),
        ("<RunOnce>", "btcpp.RunOnce"),
        ('<Sequence _while="ok">', "btcpp.Sequence(_while=ok)"),
        ('<Repeat num_cycles="3">', "btcpp.Repeat(num_cycles=3)"),
        ('<Timeout msec="50">', "btcpp.Timeout(msec=50)"),
        ('<Delay ticks="5">', "btcpp.Delay(ticks=5)"),
        ("<LOG>", "btcpp.LOG"),
        ("<Mask>", "btcpp.Mask"),
        ('<Rate hz="0.30" on="true">', 'Rate(hz="0.30", on=true)'),
    ],
)
def test_only_exact_counterparts_become_our_nodes(element, line):
    tree = read_tree(document(f"{element}<a/></{re.findall(r'[A-Za-z]+', element)[0]}>"))
    assert to_text(tree) == f"{line}\n  a\n"
    assert bool(foreign_cause(tree.root)) == line.startswith("btcpp.")
    assert read_tree(export(tree, "btcpp")) == tree


def test_version_3_is_respelt_and_says_where_the_meaning_moves():
    body = """<SequenceStar><Parallel success_threshold="2"><SubTree ID="T" p="k"/>
        <SubTreePlus ID="T" p="k" __autoremap="1"/></Parallel></SequenceStar>"""
    nodes = list(read_tree(document(body, version="")).root.walk())
    assert [(node.name, dict(node.args)) for node in nodes] == [
        ("btcpp.StudioSequenceStar", {}),
        ("parallel", {"successes": 2, "failures": "any"}),
        ("btcpp.SubTree", {"ID": "T", "p": "{k}"}),
        ("btcpp.SubTree", {"ID": "T", "p": "k", "_autoremap": 1}),
    ]
    assert [len(node.comments) for node in nodes] == [1, 1, 1, 0]


def test_without_a_marked_entry_the_root_is_the_tree_that_nothing_calls():
    xml = """<root BTCPP_format="4"><BehaviorTree ID="Part" _description="A part"><a/></BehaviorTree>
        <BehaviorTree ID="Whole"><SubTree ID="Part"/></BehaviorTree></root>"""
    assert read_tree(xml).root.name == "call"
    assert content(export(read_tree(xml), "btcpp")) == content(xml)


def test_the_category_of_an_explicit_node_is_kept():
    tree = read_tree(document('<Condition ID="IsNear" range="3"/>'))
    (kind,) = kinds_of(tree)
    assert (kind["name"], kind["category"], kind["arguments"][0]["name"]) == ("IsNear", "condition", "range")
    assert '<Condition ID="IsNear">' in export(tree, "btcpp")


def test_an_edit_to_the_element_wins_over_the_line_kept_on_it():
    xml = export(parse_text("parameter(name=n, min=1, max=9, default=4)\ndelay(ticks=$n)\n  a"), "btcpp")
    assert read_tree(xml.replace('ticks="4"', 'ticks="7"')).root.args == (("ticks", 7),)


@pytest.mark.parametrize(
    "counterpart",
    [each for each in GENERATED if KINDS_BY_NAME[each.name].children != "none"],
    ids=lambda each: each.tag,
)
def test_a_generated_node_comes_with_its_model_and_its_class(counterpart):
    ports = " ".join(f'{port}="1"' for port in counterpart.ports if port not in ("after", "weights"))
    children = "<a/>" * (2 if counterpart.name == "time_selector" else 1)
    tree = read_tree(document(f"<{counterpart.tag} {ports}>{children}</{counterpart.tag}>"))
    xml = export(tree, "btcpp", VOCABULARY)
    assert tree.root.name == counterpart.name
    assert re.search(
        rf"(struct|using) {counterpart.tag}\b.*registerNodeType<{counterpart.tag}>", xml, re.DOTALL
    )
    models = {each.get("ID") for each in ElementTree.fromstring(xml).findall("TreeNodesModel/*")}
    assert models == {counterpart.tag, *(leaf.name for leaf in VOCABULARY.leaves)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sleep", "has its own Sleep"),
        ("repeat\n  a", "needs the argument 'times'"),
        ("delay(ticks=$n)\n  a", "unknown parameter"),
    ],
)
def test_what_cannot_be_written_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        export(parse_text(text), "btcpp")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE root [<!ENTITY a "b">]>\n<root>&a;</root>', "line 1, .*DOCTYPE"),
        (document("<a/>", more='\n<include path="other.xml"/>'), "line 5, .*'other.xml' was not given"),
        (document("<Inverter>" * 100_000), "line 3, .*64 levels"),
        (document("<Sequence>" + "<a/>" * 5_000 + "</Sequence>"), "line 3.*5,000 nodes"),
        (document("<a/>" * 100_000), "30,000 elements"),
        (document(" " * 2**22), "over the limit"),
        (document(f'<a b="{"c" * 10_000}"/>'), "line 3.*10,000 characters"),
        (document('<SubTree ID="MainTree"/>'), "line 2, .*recursion"),
        ("\n\n" + document("<Sequence>"), "line 6, .*mismatched tag"),
        (document('<a _while="b && c"/>'), "line 3, .*write & as &amp;"),
        (document("<a/><b/>"), "one node, not 2"),
        (document("<a>words</a>"), "holds the text 'words'"),
        (document("<a/>", more='<BehaviorTree ID="MainTree"><b/></BehaviorTree>'), "an ID of its own"),
        (document("<a/>").replace('execute="MainTree"', 'execute="MainTre"'), "did you mean 'MainTree'"),
        (document("<a/>", 'BTCPP_format="5"'), "should be 3 or 4"),
        ("<root/>", "no <BehaviorTree>"),
        ("<html/>", "opens with <root>"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_xml_is_refused_with_its_place_and_cause(xml, cause):
    with pytest.raises(InputError, match=cause):
        read_tree(xml)
