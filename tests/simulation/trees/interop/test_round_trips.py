import re
from dataclasses import replace
from xml.etree import ElementTree

import pydot
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.trees import Node, Tree, Vocabulary, read_tree, to_json
from simulation.trees.interop import FORMS, export
from simulation.trees.interop.counterparts import COUNTERPARTS
from tests.simulation.trees.interop.random_trees import NODES, random_tree
from tests.simulation.trees.scripted import VOCABULARY

IN_XML = tuple(kind for kind in NODES if kind.name in {each.name for each in COUNTERPARTS} - {"spawngoal"})
KEYS_ONLY = Vocabulary((), VOCABULARY.keys)
AWKWARD = [
    "--",
    "-->",
    "-",
    "<a>",
    "&amp;",
    "]]>",
    '"',
    "'",
    "\\",
    "\\u{2d}",
    "#",
    " ",
    "\t",
    "\x00",
    "\uffff",
    "3",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=4).map("".join)
comments = texts.map(lambda text: re.sub("[\r\n]", "", text).rstrip())
comment_lines = st.lists(comments, max_size=2).map(tuple)
scalars = (
    texts | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(allow_nan=False, allow_infinity=False)
)
arguments = st.dictionaries(
    st.sampled_from(["name", "ID", "port", "_skipIf", "größe"]),
    scalars | st.lists(scalars, max_size=2).map(tuple),
    max_size=2,
).map(lambda args: tuple(args.items()))
foreign_names = st.sampled_from(["Eat", "btcpp.Wait", "btcpp.Sequence", "btcpp.Repeat", "Café", "a.b-c"])


@st.composite
def trees(draw, kinds):
    def varied(node):
        node = replace(node, children=tuple(map(varied, node.children)))
        if draw(st.integers(0, 3)):
            return node
        if len(node.name) == 1:
            node = Node(draw(foreign_names), (), draw(arguments))
        name = draw(st.sampled_from([node.name, node.name.upper()])) if node.name.islower() else node.name
        return replace(node, name=name, comments=draw(comment_lines), remark=draw(comments))

    tree = random_tree(draw(st.integers(0, 10**6)), kinds)
    return Tree.of(draw(st.permutations([varied(top) for top in tree.tops()])), draw(comment_lines))


@pytest.mark.parametrize(
    ("form", "kinds"), [("text", NODES), ("json", NODES), ("btcpp", IN_XML), ("btcpp", NODES)]
)
@settings(max_examples=30)
@given(data=st.data())
def test_a_tree_comes_back_exactly_with_its_comments(form, kinds, data):
    tree = data.draw(trees(kinds))
    assert to_json(read_tree(FORMS[form].write(tree, KEYS_ONLY))) == to_json(tree)


@settings(max_examples=15)
@given(trees(NODES))
def test_the_picture_has_a_box_for_each_node_and_only_shapes_and_text(tree):
    picture = ElementTree.fromstring(export(tree, "svg"))
    assert {each.tag.partition("}")[2] for each in picture.iter()} <= {
        "svg",
        "g",
        "rect",
        "path",
        "text",
        "title",
    }
    assert [box.find("{*}text").text for box in picture.findall("{*}g")] == [
        node.name for node in tree.walk()
    ]


@pytest.mark.filterwarnings("ignore:.*setParseAction")  # In pydot.
def test_names_and_comments_stay_text_in_dot():
    text = '\\"]; extra -> node; //\\'
    tree = Tree(Node("not", (Node("a", (), (("b", text),), (text,), text),)))
    (graph,) = pydot.graph_from_dot_data(export(tree, "dot"))
    assert [(edge.get_source(), edge.get_destination()) for edge in graph.get_edges()] == [("n0", "n1")]
    assert {node.get_name() for node in graph.get_nodes()} == {"graph", "node", "edge", "n0", "n1"}
