from hypothesis import given
from hypothesis import strategies as st

from simulation.games import load_game
from simulation.trees import Node, Tree, compile_tree, parse_text

GAME = load_game("pacman", {"close_low": 25, "close_long": 25, "edible_time_low": 30})
leaves = st.sampled_from(
    [Node(kind.name) for kind in (*GAME.vocabulary.conditions, *GAME.vocabulary.actions * 3)]
)
roots = st.recursive(
    leaves,
    lambda nodes: st.builds(
        Node, st.sampled_from(["selector", "sequence"]), st.lists(nodes, min_size=2, max_size=4).map(tuple)
    ),
    max_leaves=25,
)


def key(text):
    return GAME.play_key(compile_tree(parse_text(text), GAME.vocabulary))


@given(roots)
def test_a_tabulated_tree_plays_as_it_does_when_ticked(root):
    tree = Tree(Node("sequence", (Node("moveToEatAnyPill"), root)))
    tabulated, ticked = (compile_tree(tree, GAME.vocabulary, traced=traced) for traced in (False, True))
    scenarios = GAME.scenarios(range(5), "legacy")
    assert GAME.play_key(ticked) == ticked.key != tabulated.key != GAME.play_key(tabulated)
    assert GAME.play(tabulated, scenarios).tolist() == GAME.play(ticked, scenarios).tolist()


def test_trees_that_always_choose_alike_share_a_key():
    flee = key("sequence\n  isInedibleGhostCloseVLow\n  moveAwayFromGhost")
    padded = "sequence\n  isInedibleGhostCloseHigh\n  isInedibleGhostCloseVLow\n"
    padded += "  moveToEatAnyPill\n  moveAwayFromGhost"
    assert key(padded) == flee != key("sequence\n  isInedibleGhostCloseMed\n  moveAwayFromGhost")
