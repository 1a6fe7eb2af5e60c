"""Each runtime, run for real, against the kernel."""

from pathlib import Path
from random import Random

import pytest
from gdtoolkit.parser import parser

from simulation.trees import parse_text
from simulation.trees.interop.runtimes.data import sealed, to_runtime
from simulation.trees.interop.runtimes.languages import LANGUAGES
from tests.runtimes.cases import VOCABULARY, Case, played, random_case
from tests.runtimes.engines import build
from tests.simulation.trees.interop.random_trees import NODES, random_tree

TREES = 1_000
DRIVERS = {"cpp": "scripted.cpp", "csharp": "Scripted.cs", "gdscript": "scripted.gd"}
CHECKED_MEMORY = {"cpp": ["-D_GLIBCXX_ASSERTIONS", "-fsanitize=address"]}
DAMAGED = "refused: this tree's file is damaged"
TREE = """
key(name=n, default=3)
random_sequence
  zielé(steps=4, share=0.1, way=right)
  walk
  set(key=steer, to="x + n")
"""


@pytest.fixture(scope="module", params=DRIVERS)
def play(request, tmp_path_factory):
    language, folder = request.param, tmp_path_factory.mktemp("driver")
    source = Path(__file__).parent / "drivers" / DRIVERS[language]
    command = build(language, folder, source, *CHECKED_MEMORY.get(language, ()))
    return lambda *cases: played(command, cases, folder)


def data_of(text):
    return to_runtime(parse_text(text), VOCABULARY)


def words_of(data):
    return [int(each) if each.lstrip("-").isdigit() else each for each in data.split()[:-1]]


def resealed(data, old, new):
    assert old in data
    return Case(sealed([words_of(data.replace(old, new))]))


def test_the_random_trees_have_every_kind_of_node():
    assert {node.name for seed in range(100) for node in random_tree(seed).walk()} >= {n.name for n in NODES}


def test_random_trees_tick_as_on_the_kernel_and_allocate_nothing(play):
    cases, expected = zip(*map(random_case, range(TREES)), strict=True)
    for seed, groups in enumerate(play(*cases)):
        assert groups == expected[seed], seed


def test_data_of_version_1_still_ticks_alike(play):
    stored, fresh = play(
        Case((Path(__file__).parent / "version-1.txt").read_text("utf-8")), Case(data_of(TREE))
    )
    assert stored == fresh
    assert [group[0] for group in stored[:12:4]] == [2, 2, 0]


def test_a_file_as_editors_and_git_save_it_is_the_same_tree(play):
    data = data_of(TREE)
    saved = ["\ufeff" + data, data.replace("\n", "\r\n"), data.rstrip(), data.replace(" ", "\t") + "\n \n"]
    clean, *others = play(*map(Case, [data, *saved]))
    assert not isinstance(clean, str)
    assert others == [clean] * len(saved)


def test_the_game_can_write_a_key_before_the_first_tick(play):
    (groups,) = play(Case(data_of('key(name=given, default=1)\nset(key=steer, to="given / 4")')))
    assert groups[0][1] == 7 / 4


def test_any_changed_or_cut_file_is_refused(play):
    data, random = data_of(TREE), Random(0)
    places = [at for at, each in enumerate(data) if not each.isspace()]
    changed = [
        data[:at] + random.choice("0123456789-x".replace(data[at], "")) + data[at + 1 :] for at in places
    ]
    cut = [data[:at] for at in places]
    results = play(*map(Case, [*changed, *cut, data + "7", data + data, TREE, "{}", "bt-studio-tree 1 1e99"]))
    assert {type(each) for each in results} == {str}
    assert results.count(DAMAGED) > len(results) * 0.9


def test_what_a_tree_needs_is_named_when_it_is_read(play):
    data = data_of(TREE)
    refusals = {
        ("bt-studio-tree 1", "bt-studio-tree 2"): "this tree is of a newer version: update the runtime",
        ("walk()", "stroll()"): "the game has no leaf 'stroll'",
        ("walk() 1", "walk() 0"): "the leaf 'walk' remembers more than the tree allows for",
        ("key x", "key health"): "the game has no key 'health'",
        ("output steer", "output x"): "the game has no output 'x'",
        ("left|right", "right|left"): "the tree has zielé(steps,share,way=right|left,fast), "
        "but the game has zielé(steps,share,way=left|right,fast)",
        (" 0 4 0 ", " 0 40 0 "): "the tree gives 'zielé' a value for steps that is out of range",
    }
    results = play(*(resealed(data, *change) for change in refusals))
    assert results == [f"refused: {cause}" for cause in refusals.values()]


def test_wrong_rows_with_a_right_checksum_neither_crash_nor_hang(play):
    random, cases = Random(1), []
    for seed in range(300):
        case, _ = random_case(seed % 60)
        words = words_of(case.data)
        for at in random.sample(range(2, len(words)), 2):
            words[at] = random.choice(
                [0, 1, 3, 4, 7, 8, -1, 2**40, random.randrange(99), random.choice(words)]
            )
        cases.append(case._replace(data=sealed([words]), script=case.script[:3]))
    endless = Case(sealed([["bt-studio-tree", 1, 8, 0, 0, 1, 2, 3, 3, 3, *[0] * 7]]))
    *results, ended = play(*cases, endless)
    assert 30 < results.count(DAMAGED) < 270
    assert ended[0][0] == 1


def test_the_gdscript_parses_as_godot_4s():
    assert parser.parse(LANGUAGES["gdscript"].source()).children
