"""A player's Action Time-List: the actions of its tree that did not fail, and the outputs that it set.

The program follows a list as it does any tree, since the list is linked into rows that go by the time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from simulation.errors import InputError, known_name, quoted
from simulation.programs.protocol import MOST_AGENTS, Thought
from simulation.programs.rules import ProgramRules
from simulation.recording import Action
from simulation.trees import Argument, NodeKind, Program
from simulation.trees.kernel import BEGIN, CLEAR, FIRST_KEY, NOW, OWNER, RESUME, SCRATCH, SUCCESS, SUSPEND
from simulation.trees.rows import Row, Target, assignment, branch, by_range, constant, table, then

_SET = "set"
_Step = tuple[NodeKind | int, tuple[float, ...]]
"""A leaf with its arguments, or an output's slot with its value."""


def actions_of(rules: ProgramRules, program: Program, thought: Thought, tick: int) -> Iterator[Action]:
    vocabulary, agent = rules.vocabulary, (thought.agent,) if rules.declared.agent_noun else ()
    for at in thought.acted:
        if 0 <= at < len(program.code) and 0 <= (opcode := program.code[at]["opcode"]) < len(
            vocabulary.leaves
        ):
            leaf = vocabulary.leaves[opcode]
            values = zip(leaf.arguments, program.code[at]["args"].tolist(), strict=False)
            words = (
                each.words[int(value)] if each.type == "choice" else _written(value) for each, value in values
            )
            yield Action(tick, leaf.name, (*agent, *words))
    for key, value in zip(vocabulary.keys, thought.keys, strict=True):
        if key.output and value != key.default:
            yield Action(tick, _SET, (*agent, key.name, _written(value)))


def _written(value: float) -> float:
    return int(value) if value.is_integer() else value


def listed_program(rules: ProgramRules, actions: Sequence[Action]) -> Program:
    """For either side. Raises InputError for an action that the game does not have."""
    steps: dict[int, dict[int, list[_Step]]] = defaultdict(lambda: defaultdict(list))
    for action in actions:
        try:
            agent, step = _step(rules, action)
        except InputError as error:
            raise InputError(error.cause, field=f"tick {action.tick}") from None
        steps[agent][action.tick].append(step)
    linker = _ListLinker(FIRST_KEY + len(rules.vocabulary.keys))
    agents = range(max(steps, default=0) + 2)
    lists = [linker.by_time(steps[agent]) for agent in agents]
    entry = by_range((OWNER, 0), [1 + 2 * agent for agent in agents[1:]], lists)
    return Program(
        table(Row(BEGIN, then(entry))), linker.size, dict(enumerate(rules.vocabulary.keys, FIRST_KEY))
    )


class _ListLinker:
    def __init__(self, size: int) -> None:
        self.size = size
        self._stamps: dict[_Step, int] = {}

    def by_time(self, steps: dict[int, list[_Step]]) -> Target:
        ticks = sorted({0, *steps, *(tick + 1 for tick in steps)})
        spells = [(next(same), listed) for listed, same in groupby(ticks, lambda tick: steps.get(tick, []))]
        return by_range((NOW, 0), [tick for tick, _ in spells[1:]], [self._chain(each) for _, each in spells])

    def _chain(self, steps: list[_Step]) -> Target:
        entry: Target = SUCCESS
        for what, values in reversed(steps):
            if isinstance(what, int):
                entry = assignment(what, constant(values[0]), entry)
            else:
                entry = self._leaf(what, values, entry)
        return entry

    def _leaf(self, leaf: NodeKind, values: tuple[float, ...], after: Target) -> Row:
        assert leaf.opcode is not None
        if not leaf.memory:
            return Row(leaf.opcode, then(after), args=values)
        if (leaf, values) not in self._stamps:
            self._stamps[leaf, values], self.size = self.size, self.size + 1 + leaf.memory
        stamp = self._stamps[leaf, values]
        row = Row(
            leaf.opcode, (after, after, Row(SUSPEND, then(after), stamp, (SCRATCH,))), stamp + 1, args=values
        )
        return Row(RESUME, branch(row, Row(CLEAR, then(row), stamp, (stamp + 1 + leaf.memory,))), stamp)


def _step(rules: ProgramRules, action: Action) -> tuple[int, _Step]:
    noun, vocabulary = rules.declared.agent_noun, rules.vocabulary
    agent, *given = (action.args or ("",)) if noun else (0, *action.args)
    if not (isinstance(agent, int) and 0 <= agent < MOST_AGENTS):
        raise InputError(f"{quoted(action.name)} should start with the number of the {noun}")
    if action.name == _SET and len(given) == 2:
        outputs = {key.name: (slot, key) for slot, key in enumerate(vocabulary.keys, FIRST_KEY) if key.output}
        slot, key = outputs[known_name("output", str(given[0]), outputs)]
        low, high = key.bounds or (0, 1)
        return agent, (slot, (_number(Argument(key.name, key.type, "", low=low, high=high), given[1]),))
    leaves = {each.name: each for each in vocabulary.actions}
    leaf = leaves[known_name("action", action.name, leaves)]
    if len(given) != len(leaf.arguments):
        raise InputError(f"{leaf.name} takes ({', '.join(each.name for each in leaf.arguments)})")
    return agent, (leaf, tuple(map(_number, leaf.arguments, given)))


def _number(argument: Argument, given: float | str) -> float:
    if argument.type == "choice":
        return argument.words.index(known_name("word", str(given), argument.words))
    low, high = (0, 1) if argument.type == "bool" else (argument.low, argument.high)
    if not isinstance(given, str) and low <= given <= high and (argument.type == "real" or given % 1 == 0):
        return float(given)
    raise InputError(f"{argument.name} should be from {low:g} to {high:g}, not {quoted(given)}")
