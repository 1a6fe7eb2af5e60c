"""The Python that a plain game's tree becomes does just what the kernel does."""

from random import Random

import pytest

from simulation.kit.python_rows import NAMES, Step, statements
from simulation.trees import Node, Tree
from simulation.trees.kernel import FIRST_KEY, OWNER, SCRATCH, SEED
from tests.simulation.trees.interop.random_trees import random_tree
from tests.simulation.trees.scripted import LEAVES, LETTERS, SCRIPTED, WALK_TICKS, Agent

TICKS = 12


def scripted_leaf(row, constant):
    lines = [f"called.append({constant(LEAVES[row.opcode])})"]
    if LEAVES[row.opcode] == "walk":
        lines += [f"m[{row.slot}] += 1", f"status = 'S' if m[{row.slot}] == {WALK_TICKS} else 'R'"]
    else:
        lines += ["status = scripts[called[-1]][now]"]
    return Step(lines, ["status == 'S'", "status == 'F'"])


def assert_alike(tree, seed, traced):
    random = Random(seed)
    scripts = {name: random.choices(LETTERS, k=TICKS) for name in SCRIPTED}
    x = [random.randint(-3, 5) for _ in range(TICKS)]
    agent = Agent(tree, seed=seed, traced=traced, x=x, **scripts)
    lines, constants = statements(agent.program.code, scripted_leaf)
    code, memory = compile("\n".join(lines), "tick", "exec"), agent.memory.tolist()
    memory[SEED], memory[OWNER] = seed, 1
    for now in range(TICKS):
        memory[FIRST_KEY] = float(x[now])
        names = NAMES | {"m": memory, "c": constants, "now": now, "scripts": scripts, "called": []}
        exec(code, names)
        assert f"{' '.join(names['called'])}: {LETTERS[names['at']]}" == agent.tick()
        assert memory[SCRATCH + 1 :] == agent.memory[SCRATCH + 1 :].tolist()


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("traced", [False, True])
def test_random_trees_tick_alike(traced):
    for seed in range(20 if traced else 60):
        assert_alike(random_tree(seed), seed, traced)


@pytest.mark.parametrize(
    "expression",
    ["x * 9e15 * 9e15 - 9e15", "7 / x + 7 % x - x % 2.5", "floor(x / 2) * abs(x)", "min(x, 1) / max(x, 0.5)"],
)
def test_arithmetic_is_alike_at_its_edges(expression):
    assert_alike(f'key(name=r, type=real)\nset(key=r, to="{expression}")', 1, False)


def test_a_long_chain_is_not_nested_past_python_s_limit():
    assert_alike(Tree(Node("selector", (Node("not", (Node("walk"),)), *[Node("a")] * 300))), 2, False)
