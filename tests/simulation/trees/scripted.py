"""Leaves that follow a script, and an agent that ticks a tree of them with the real kernel."""

import numpy as np

from simulation.jit import entry_kernel, kernel
from simulation.trees import Key, NodeKind, Vocabulary, compile_tree, parse_text
from simulation.trees.kernel import FIRST_KEY, RUNNING, SUCCESS, start_agent, tick

LETTERS = "SFR"
SCRIPTED = "abcdefgh"
LEAVES = (*SCRIPTED, "walk")
WALK_TICKS = 3
_WALK = len(SCRIPTED)
VOCABULARY = Vocabulary(
    [
        *(NodeKind(name, "action", "Follows its script.", opcode) for opcode, name in enumerate(SCRIPTED)),
        NodeKind("walk", "action", "Succeeds on its third tick in a row.", _WALK, memory=1),
    ],
    [Key("x", "int", "Set by the test.")],
)


@kernel
def _scripted_leaf(world, row, memory):
    statuses, calls = world
    calls[0] += 1
    calls[calls[0]] = row.opcode
    if row.opcode != _WALK:
        return statuses[row.opcode]
    memory[row.slot] += 1
    return SUCCESS if memory[row.slot] == WALK_TICKS else RUNNING


@entry_kernel
def _tick(code, memory, statuses, calls, now, seed):
    if now == 0:
        start_agent(memory, seed, 1)
    memory[FIRST_KEY] = statuses[_WALK]
    calls[0] = 0
    return tick(code, memory, _scripted_leaf, (statuses, calls), now)


class Agent:
    """Each keyword scripts a leaf (else S) or the key x (else 0), tick by tick. The last entry repeats."""

    def __init__(self, tree, *, seed=0, traced=False, values=None, x=(0,), **scripts):
        tree = parse_text(tree) if isinstance(tree, str) else tree
        self.program = compile_tree(tree, VOCABULARY, traced=traced, values=values)
        self.memory = self.program.new_memory()
        self.seed = seed
        self.now = 0
        self._scripts = [*([LETTERS.index(each) for each in scripts.get(name, "S")] for name in SCRIPTED), x]
        self._calls = np.zeros(50_000, np.int64)

    def tick(self):
        """The leaves that ran and the tree's status, as in "a b: R"."""
        statuses = np.array([script[min(self.now, len(script) - 1)] for script in self._scripts])
        status = _tick(self.program.code, self.memory, statuses, self._calls, self.now, self.seed)
        self.now += 1
        called = " ".join(LEAVES[opcode] for opcode in self._calls[1 : 1 + self._calls[0]])
        return f"{called}: {LETTERS[status]}"

    def ticks(self, count):
        return [self.tick() for _ in range(count)]

    @property
    def blackboard(self):
        return self.program.blackboard(self.memory)


def expect(tree, ticks, **scripts):
    """The tree does exactly `ticks`, whether or not it is traced."""
    for traced in (False, True):
        agent = Agent(tree, traced=traced, **scripts)
        assert agent.ticks(len(ticks)) == ticks
    return agent
