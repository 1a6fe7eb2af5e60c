"""Seeded random trees of scripted leaves."""

from random import Random

from simulation.trees import Node, Tree, parse_text
from simulation.trees.language import LANGUAGE
from simulation.trees.model import Reference
from tests.simulation.trees.scripted import LEAVES

NODES = tuple(kind for kind in LANGUAGE if kind.category != "definition")
_DECLARATIONS = """
succeed
parameter(name=few, min=1, max=4, default=2)
parameter(name=style, type=choice, choices=[s0, s1], default=s1)
parameter(name=aim, type=choice, choices=[goal1, goal0], default=goal0)
key(name=n, default=1)
key(name=r, type=real)
key(name=flag, type=bool, default=true)
"""
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LEVELS = 2
"""Of subtrees and goals. Each calls only lower ones, so there is no recursion."""


def random_tree(seed, kinds=NODES):
    """Most trees keep to a few kinds, so that those meet each other often."""
    random = Random(seed)
    if seed % 4:
        groups = ([kind for kind in kinds if kind.children == count] for count in ("many", "one", "none"))
        kinds = [kind for group in groups for kind in random.sample(group, 2)]
    return _Grower(random, kinds).tree()


class _Grower:
    def __init__(self, random, kinds):
        self.random, self.kinds, self.pick = random, kinds, random.choice
        self.names = {kind.name for kind in kinds}
        self.tags = set()

    def tree(self):
        root = self.node(4, _LEVELS, inner=True)
        definitions = list(parse_text(_DECLARATIONS).definitions)
        for level in range(_LEVELS):
            definitions.append(Node("subtree", (self.node(2, level),), (("name", f"part{level}"),)))
            if self.names & {"subgoal", "spawngoal"}:
                definitions += [self.behaviour(level) for _ in range(self.random.randint(1, 2))]
        for tag in sorted(self.tags) * self.random.randint(0, 2):
            definitions.append(Node("mask", (), (("tag", tag), ("when", self.test()))))
        return Tree(root, tuple(definitions))

    def behaviour(self, level):
        steps = self.steps(1, level)
        args = self.some(specificity=self.pick([0, 1, 2]), steps="parallel", needed=self.threshold(steps))
        return Node("behaviour", steps, (("name", f"goal{level}"), *(args | self.conditions()).items()))

    def steps(self, depth, level):
        def step():
            child = self.node(depth, level)
            plain = "step" not in self.names or self.random.random() < 0.6
            return (
                child if plain else Node("step", (child,), tuple(self.arguments("step", (), level).items()))
            )

        return tuple(step() for _ in range(self.random.randint(1, 3)))

    def node(self, depth, level, inner=False):
        kinds = [kind for kind in self.kinds if (depth if kind.children != "none" else not inner)]
        kind = self.pick(kinds + [kind for kind in kinds if kind.children == "many"])
        calls = kind.name in ("call", "impulse", "subgoal")
        if (calls and not level) or (not inner and self.random.random() < (0.15 if depth else 0.6)):
            return Node(self.pick([*LEAVES, *["walk"] * 5]))
        children = ()
        if kind.children != "none":
            children = (
                self.steps(depth - 1, level) if kind.children == "many" else (self.node(depth - 1, level),)
            )
        return Node(kind.name, children, tuple(self.arguments(kind.name, children, level).items()))

    def arguments(self, name, children, level):
        pick, lower = self.pick, self.random.randrange(max(level, 1))
        few, status = pick([1, 2, 3, Reference("few")]), pick(["success", "failure"])
        match name:
            case "selector" | "sequence":
                return self.some(memory=pick([True, True, False]))
            case "random_selector" | "random_sequence":
                return self.some(weights=tuple(pick([0, 0.1, 1, 2.5, few]) for _ in children))
            case "parallel":
                return self.some(successes=self.threshold(children), failures=self.threshold(children))
            case "time_selector":
                return {"lengths": tuple(pick([0, 3, 9, few]) for _ in children[1:])}
            case "switch" if len(children) == 2 and pick([True, False]):
                return {"on": Reference("style"), "cases": ("s0", "s1")}
            case "switch":
                return {"on": pick([few, "x", f"({self.whole(2)}) % 4"])}
            case "force" | "until":
                return self.some(status=status)
            case "repeat" | "retry" | "counter":
                return {"times": pick([few, 0, 8]) if name == "counter" else few}
            case "timeout" | "delay":
                return {"ticks": pick([few, 0]) if name == "delay" else few}
            case "cooldown":
                return {"ticks": pick([few, 0]), **self.some(after="any")}
            case "log":
                return {"message": "n is {n} at {time}, {unknown}"}
            case "guard":
                return self.conditions()
            case "tag":
                self.tags.add(tag := pick(["risky", "slow"]))
                return {"name": tag}
            case "step":
                persistent = pick(["always", "when_succeeds", "when_fails"])
                return self.some(priority=few, persistent=persistent, ignore_failure=True, effect_only=True)
            case "test":
                return {"that": self.test()}
            case "set":
                key, to = pick([("n", self.whole), ("r", self.real), ("flag", self.test)])
                return {"key": key, "to": to(2)}
            case "wait":
                return self.some(until=self.test())
            case "call":
                return {"subtree": f"part{lower}"}
            case "impulse":
                return {"subtree": f"part{lower}", "when": self.test()}
            case "subgoal":
                return {"name": f"goal{lower}"}
            case "spawngoal":
                return {"name": pick(["goal0", "goal1", Reference("aim")]), "limit": pick([1, 2, 3])}
        return {}

    def some(self, **args):
        return {key: value for key, value in args.items() if self.random.random() < 0.45}

    def threshold(self, children):
        return self.pick(["all", "any", self.random.randint(1, len(children))])

    def conditions(self):
        return self.some(precondition=self.test(), success=self.test(), context=self.test())

    def whole(self, depth):
        if not depth:
            return self.pick(["x", "x", "n", "time", "$few", "0", "3", "-2", "9007199254740990"])
        form = self.pick(["{} + {}", "({}) - {}", "({}) * {}", "({}) % {}", "min({}, {})", "abs({} - {})"])
        if self.random.random() < 0.15:
            return f"floor({self.real(depth - 1)})"
        return form.format(self.whole(depth - 1), self.whole(0))

    def real(self, depth):
        return self.pick(["r", "r * 0.7 + x", "max(r, -1.5) % 0.4", f"({self.whole(depth)}) / x"])

    def test(self, depth=1):
        if depth and self.random.random() < 0.4:
            form = self.pick(["{} and {}", "{} or not {}", "({}) != ({})"])
            return form.format(self.test(depth - 1), self.test(0))
        left = self.pick(["x", self.whole(1), self.real(0)])
        return self.pick(["flag", *(f"{left} {sign} {self.pick('012')}" for sign in _COMPARISONS)])
