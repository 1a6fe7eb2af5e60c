"""Trees for the driver, and what should come of them."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from simulation.trees import Vocabulary, parse_text, read_tree
from simulation.trees.interop import export
from simulation.trees.interop.btcpp_document import CODE_MARK
from simulation.trees.interop.btcpp_project import Projects
from simulation.trees.interop.btcpp_writer import to_btcpp_files
from simulation.trees.kernel import FAILURE, RUNNING, SUCCESS
from tests.btcpp.shipped import shipped_trees
from tests.runtimes import cases as runtimes

S, F, R, WALK = SUCCESS, FAILURE, RUNNING, 3
_WORDS = {"left": 0, "right": 1, "false": 0, "true": 1}


@dataclass
class Case:
    group: str
    name: str
    files: dict
    """The main file first."""
    leaves: dict
    """The ports of each."""
    script: list
    """For each tick, the leaves' statuses and then the inputs."""
    expected: list | None = None
    """For each tick, the status, the calls and the shown keys. Without it, the tree need only run."""
    inputs: tuple = ()
    shown: tuple = ()
    seed: int = 0
    player: int = 1

    @property
    def xml(self):
        return next(iter(self.files.values()))

    def line(self, folder, inner):
        for path, text in self.files.items():
            (folder / inner / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / inner / path).write_text(text)
        words = [f"{inner}/{next(iter(self.files))}", self.seed, self.player, len(self.leaves)]
        for name, ports in self.leaves.items():
            words += [name, len(ports), *ports]
        words += [len(self.inputs), *self.inputs, len(self.shown), *self.shown, len(self.script)]
        return " ".join(map(str, [*words, *(value for tick in self.script for value in tick)]))

    def fault(self, printed):
        ticks = printed.split("|")[:-1]
        if len(ticks) != len(self.script):
            return f"{self.name}, tick {len(ticks)}: {printed.rpartition('|')[2]}"
        for number, (text, wanted) in enumerate(zip(ticks, self.expected or (), strict=bool(self.expected))):
            status, calls, shown = text.split(";")
            found = (int(status), self._calls(calls), list(map(float, shown.split())))
            if found != wanted:
                return f"{self.name}, tick {number}: {found}, but should be {wanted}"
        return None

    def _calls(self, text):
        calls = text.split("\t")[:-1]
        if self.group != "Random trees":
            return calls
        return [each for call in calls if not call.startswith("log") for each in _as_the_kernel_notes(call)]


def _as_the_kernel_notes(call):
    number, *ports = call.split()
    args = {name: float(_WORDS.get(text, text)) for name, text in (port.split("=") for port in ports)}
    return float(number), args["share"] + args["steps"] + args["way"] + args["fast"] if args else 0


def header_of(xml):
    return xml.partition(CODE_MARK)[2].partition("\n")[2].partition("-->")[0]


def _ports(vocabulary):
    return {leaf.name: [each.name for each in leaf.arguments] for leaf in vocabulary.leaves}


def random_cases(seeds):
    """The trees that hold our own runtimes to the kernel."""
    vocabulary = runtimes.VOCABULARY
    for seed in seeds:
        case, groups = runtimes.random_case(seed)
        script = [
            [
                *(
                    S if leaf.never_fails and each == F else each
                    for leaf, each in zip(vocabulary.leaves, row[:8], strict=False)
                ),
                WALK,
                row[8],
            ]
            for row in case.script.tolist()
        ]
        # The kernel asks for x only when it is read, and the game clips its output.
        expected = [
            (status, calls, [output, *board[2:]])
            for (status, output, _), calls, board in zip(groups[::4], groups[1::4], groups[2::4], strict=True)
        ]
        files, shown = to_btcpp_files(case.tree, vocabulary), ("steer", "n", "r", "flag")
        about = ("Random trees", f"seed {seed}", files, _ports(vocabulary))
        yield Case(*about, script, expected, ("x",), shown, case.seed, case.number)


def other_cases():
    for name, tree, vocabulary in shipped_trees():
        random, keys = Random(0), [key.name for key in vocabulary.keys]
        script = [
            [*random.choices([S, F], k=len(vocabulary.leaves)), *random.choices([0, 1], k=len(keys))]
            for _ in range(100)
        ]
        files = {"tree.xml": export(tree, "btcpp", vocabulary)}
        yield Case(
            "Built-in trees and ghosts, which need only run",
            name,
            files,
            _ports(vocabulary),
            script,
            None,
            keys,
        )

    def written(name, tree, script, expected, shown=()):
        leaves = {leaf: [] for leaf in "abc"}
        return Case(
            "Written cases", name, to_btcpp_files(tree, Vocabulary(())), leaves, script, expected, shown=shown
        )

    star = (Path(__file__).parents[1] / "faults" / "v3-star.xml").read_text()
    yield written(
        "SequenceStar ends in one tick, and keeps its place after a failure",
        read_tree(star),
        [[S, S, S], [S, F, S], [S, S, S]],
        [(S, ["0", "1", "2"], []), (F, ["0", "1"], []), (S, ["1", "2"], [])],
    )
    halted = star.replace("<SequenceStar><a/>", "<ReactiveSequence><a/><SequenceStar>")
    yield written(
        "SequenceStar forgets its place when halted",
        read_tree(halted.replace("</SequenceStar>", "</SequenceStar></ReactiveSequence>")),
        [[S, S, R], [S, S, R], [F, S, S], [S, S, S]],
        [(R, ["0", "1", "2"], []), (R, ["0", "2"], []), (F, ["0"], []), (S, ["0", "1", "2"], [])],
    )
    yield written(
        "a log, any letters in a key, and numbers with exponents",
        parse_text(
            'key(name=größe, type=real, default=1e-7)\nkey(name=n)\nlog(message="{größe} at {time} {no}")\n'
            '  sequence\n    set(key=größe, to="größe * 2.5e7")\n    set(key=n, to="n + 1")'
        ),
        [[S, S, S]],
        [(S, ["log 2.5 at 0 {no}"], [1e-7 * 2.5e7, 1])],
        shown=("größe", "n"),
    )
    project = {
        "main.xml": '<root BTCPP_format="4" main_tree_to_execute="M">'
        '<include path="parts/part.xml"/><BehaviorTree ID="M">'
        '<Sequence><a/><SubTree ID="P"/></Sequence></BehaviorTree></root>',
        "parts/part.xml": '<root><BehaviorTree ID="P">'
        "<SequenceStar><b/><c/></SequenceStar></BehaviorTree></root>",
    }
    yield written("a project", Projects(project).tree("main.xml"), [[S, S, F]], [(F, ["0", "1", "2"], [])])
