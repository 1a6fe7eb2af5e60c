"""Compiling a tree into the table that the kernel ticks."""

from simulation.trees.arguments import Values
from simulation.trees.kernel import BEGIN, FAILURE, RUNNING, SUCCESS
from simulation.trees.linker import Linker
from simulation.trees.model import Tree
from simulation.trees.plan import Plan, TreePlan
from simulation.trees.planner import plan_tree
from simulation.trees.program import Program
from simulation.trees.rows import Exits, Row, Target, assignment, branch, by_index, constant, if_less
from simulation.trees.vocabulary import Vocabulary

_END: Exits = (SUCCESS, FAILURE, RUNNING)


def compile_tree(
    tree: Tree, vocabulary: Vocabulary, *, values: Values | None = None, traced: bool = False
) -> Program:
    """Check and compile `tree`, with `values` for its parameters. A traced one logs each node that runs."""
    return compile_checked(vocabulary.check(tree), vocabulary, values=values, traced=traced)


def compile_checked(
    tree: Tree, vocabulary: Vocabulary, *, values: Values | None = None, traced: bool = False
) -> Program:
    """The same for a tree that `vocabulary.check` returned, so that tuning need not check it every time."""
    plan = plan_tree(tree, vocabulary, values)
    linker = Linker(plan, traced)
    entry = linker.link(plan.root, _after_root(plan, linker))
    if traced or any(key.default for key in plan.keys) or not all(map(_is_timeless, plan.walk())):
        entry = _opening(linker, entry)
    return linker.program(entry)


def _is_timeless(plan: Plan) -> bool:
    """Whether it needs neither clock nor memory. A tree of only such plans does without an opening row."""
    if plan.operator == "leaf":
        return not plan.args["kind"].memory
    if plan.operator == "chain":
        return not plan.args["memory"] or len(plan.children) < 2
    return plan.operator in ("map", "constant", "call", "log")


def _opening(linker: Linker, entry: Target) -> Row:
    """Count the tick. On the first, give the keys their defaults; in a trace, show all of the game's."""
    if linker.traced:
        for slot in linker.keys:
            entry = linker.expressions.sensed(slot, entry)
    first = entry
    for slot, key in linker.keys.items():
        if key.default:
            first = assignment(slot, constant(float(key.default)), first)
    return Row(BEGIN, branch(entry, first))


def _after_root(plan: TreePlan, linker: Linker) -> Exits:
    """Tick the spawned goals, then end with the root's status."""
    if not plan.pool:
        return _END
    status_slot = linker.allocate(1)
    after = by_index(status_slot, _END)
    for (_, goal), taken in reversed(list(zip(plan.pool, linker.pool_slots, strict=True))):
        free = assignment(taken, constant(0), after)
        after = if_less(constant(0), (taken, 0), linker.link(goal, (free, free, after)), after)
    success, failure, running = (assignment(status_slot, constant(status), after) for status in range(3))
    return success, failure, running
