"""Writing the Python function that ticks a tree for one agent of a plain world."""

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np

from simulation.errors import InputError, quoted, unknown
from simulation.hosting.blame import described
from simulation.kit.leaves import Domain, place_of
from simulation.kit.moves import Parts
from simulation.kit.python_rows import NAMES, Constant, Row, Step, statements
from simulation.kit.world_rules import WorldRules
from simulation.trees.kernel import FAILURE, LOG_LENGTH, NOW, ROW, RUNNING, SUCCESS, TICKS

Tick = Callable[[int], Any]
"""From the time to the move."""
Binder = Callable[[Any, int, list[float], list[float], Any], Tick]
"""From the state, the seat, its memory, that of the agent before it, and what stands for no move."""

_FILE = "<tree>"
_KEPT = 512
_READERS: dict[str, Callable[[float], Any]] = {"int": int, "real": float, "bool": bool}
_PASSED = {"self": "s", "me": "me", "team": "team"}


class TickWriter:
    """The source holds only numbers and names of our own."""

    def __init__(self, rules: WorldRules) -> None:
        self._rules, self._names = rules, list(rules.leaves)
        moves: Any = rules.moves
        self._globals: dict[str, Any] = NAMES | {
            "Move": moves.kind,
            "moves": moves,
            "checked": self._checked,
            "number": partial(number, rules),
            "halt": _halt,
            "Team": _team_class(rules),
            "active": rules.active,
        }
        self._globals |= {f"leaf_{n}": each.function for n, each in enumerate(rules.leaves.values())}
        self._globals |= {f"feature_{n}": each.function for n, each in enumerate(rules.features.values(), 1)}
        self._globals |= {f"move_{n}": each for n, each in enumerate(moves.members)}
        self._compiled = lru_cache(_KEPT)(self._compile)
        self.binder = lru_cache(_KEPT)(self._binder)
        """From the bytes of a tree's rows."""

    def snapshot(self) -> Callable[[Any, int], tuple[Any, ...]]:
        """The function from a state and a player to its figures, as the world gives them."""
        rules, values = self._rules, []
        for figure, name in enumerate(rules.figures):
            value = self._figure(figure)
            if rules.is_squad and "me" in rules.given.get(name, ()):
                seats = f"range(me, me + {rules.agents})"
                value = f"sum([number({figure}, {value}) for me in {seats}]) / {rules.agents}"
            values.append(value)
        return self._compiled(f"def made(s, me):\n me *= {rules.agents}\n return ({', '.join(values)},)")  # type: ignore[no-any-return]

    def together(self, ticks: list[Tick]) -> Tick:
        """The list of a squad's moves. A comprehension would cost a call more on every tick."""
        names = [f"tick_{n}" for n in range(len(ticks))]
        source = f"def made({', '.join(names)}): return lambda now: [{'(now), '.join(names)}(now)]"
        tick: Tick = self._compiled(source)(*ticks)
        return tick

    def blame(self, error: Exception) -> None:
        """Raises, if a squad's moves were taken for one, or a condition gave neither true nor false."""
        if self._rules.is_squad and "'list'" in str(error) and "(in step," in (cause := described(error)):
            raise InputError(f"{cause}; a squad's step is given a list, with a move for each agent") from None
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        if trace and trace.tb_frame.f_code.co_filename == _FILE:
            line = trace.tb_frame.f_globals["LINES"][trace.tb_lineno - 1]
            if "if leaf_" in line:
                name = self._names[int(line.partition("leaf_")[2].partition("(")[0])]
                place = place_of(self._rules.leaves[name].function)
                raise InputError(f"{name} should return true or false{place}: {error}") from None

    def _compile(self, source: str) -> Any:
        names = self._globals | {"LINES": source.splitlines()}
        exec(compile(source, _FILE, "exec"), names)
        return names["made"]

    def _binder(self, rows: bytes, *, with_status: bool = False) -> Binder:
        code = np.frombuffer(rows, ROW)
        body, constants = statements(code, self._leaf)
        for slot in (f"m[{NOW}]", f"m[{LOG_LENGTH}]"):  # Every tick sets them, and few trees read them.
            if sum(slot in line for line in body) == 1:
                body = [line for line in body if not line.lstrip().startswith(f"{slot} = ")]
        lasts = any("running[" in line for line in body)
        lines = [
            "def made(c, s, me, m, before, idle):",
            " running = {}",
            *[" team = Team(m)"] * bool(self._rules.team),
            " def tick(now):",
            *(f"  {line}" for line in self._tick(body, lasts)),
            "  return at, move" if with_status else "  return move",
            " return tick",
        ]
        return partial(self._compiled("\n".join(lines)), constants)

    def _tick(self, body: list[str], lasts: bool) -> Iterator[str]:
        rules = self._rules
        yield from (
            f"m[{n}] = {float(key.default)}" for n, key in enumerate(rules.moves.outputs, rules.first_output)
        )
        yield "move = idle"
        if rules.team:
            shared = f"{rules.first_shared}:{rules.first_shared + len(rules.team)}"
            yield f"m[{shared}] = before[{shared}]"
        if lasts:
            yield "yielded = 0"
        if rules.active:
            yield "if active(s, me):"
            yield from (f" {line}" for line in body)
            # It counts as a tick, so that nothing resumes after it.
            yield f"else: at = {FAILURE}; m[{TICKS}] += m[{TICKS}] > 0; m[{LOG_LENGTH}] = 0"
        else:
            yield from body
        if lasts:
            yield "if len(running) != yielded: halt(running, m)"
        if isinstance(rules.moves, Parts):
            yield f"move = tuple.__new__(Move, ({', '.join(_clipped(rules.moves, rules.first_output))},))"

    def _leaf(self, row: Row, constant: Constant) -> Step:
        rules = self._rules
        if row.opcode >= rules.first_figure:
            figure = row.opcode - rules.first_figure
            read = f"m[{row.slot}] = v if type(v) is float else number({figure}, v)"
            return Step([f"v = {self._figure(figure)}", read])
        if row.opcode >= rules.first_move:
            return Step([f"move = move_{row.opcode - rules.first_move}"])
        name = self._names[row.opcode]
        leaf, pairs = (
            rules.leaves[name],
            zip(rules.vocabulary.leaves[row.opcode].arguments, row.args, strict=False),
        )
        values = [constant(_argument(leaf.domains[each.name], each.type, value)) for each, value in pairs]
        call = f"leaf_{row.opcode}({', '.join([*map(_PASSED.__getitem__, rules.given[name]), *values])})"
        if leaf.role == "condition":
            return Step((), [call])
        if leaf.lasts:
            return self._lasting(row, call)
        return Step([f"v = {call}", f"if v is not None: {self._taken(row.opcode)}"], ["v is not None"])

    def _lasting(self, row: Row, call: str) -> Step:
        action = f"running[{row.slot}]"
        lines = [
            f"if not m[{row.slot}]:",
            f" if {row.slot} in running: {action}.close()",
            f" {action} = {call}; m[{row.slot}] = 1.0",
            f"try: v = next({action})",
            "except StopIteration as end:",
            f" v = end.value; del {action}",
            f" status = {FAILURE} if v is False else {SUCCESS}",
            f" if v is not None and type(v) is not bool: {self._taken(row.opcode)}",
            "else:",
            f" status = {RUNNING}; yielded += 1",
            f" if v is not None: {self._taken(row.opcode, action)}",
        ]
        return Step(lines, [f"status == {SUCCESS}", f"status == {FAILURE}"])

    def _taken(self, opcode: int, generator: str = "None") -> str:
        """Makes `v` the move."""
        rules, checked = self._rules, f"checked({opcode}, v, {generator})"
        if rules.moves.outputs:
            return f"m[{rules.first_output}:{rules.first_shared}] = moves.numbers({checked})"
        return f"move = v if type(v) is Move else {checked}"

    def _figure(self, figure: int) -> str:
        rules = self._rules
        if not figure:
            return f"s.scores[me // {rules.agents}]" if rules.players == 2 else "s.score"
        return f"feature_{figure}({', '.join(map(_PASSED.__getitem__, rules.given[rules.figures[figure]]))})"

    def _checked(self, opcode: int, value: object, generator: Any) -> Any:
        try:
            return self._rules.moves.checked(value)
        except ValueError as wanted:
            name = self._names[opcode]
            function = self._rules.leaves[name].function
            if generator:
                verb, other = "yielded", "or None for no move"
            else:
                lasts = self._rules.leaves[name].lasts
                verb, other = "returned", f"or {'False' if lasts else 'None'} to fail"
            place = place_of(function, generator and generator.gi_frame.f_lineno)
            cause = f"{name} {verb} {quoted(value)}, which is not a move; it should give {wanted}, {other}"
            raise InputError(cause + place) from None


def number(rules: WorldRules, figure: int, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        name = rules.figures[figure]
        place = place_of(rules.features[name].function) if figure else ""
        raise InputError(f"its {name} is {quoted(value)}, which is not a number{place}") from None


def _argument(domain: Domain, kind: str, value: float) -> Any:
    return list(domain)[int(value)] if kind == "choice" else _READERS[kind](value)  # type: ignore[arg-type]


def _clipped(moves: Parts, first_slot: int) -> Iterator[str]:
    for part, (key, (low, high)) in enumerate(zip(moves.outputs, moves.bounds, strict=True)):
        # Adding zero drops the sign of -0.0, which a recording would lose.
        value = f"(v + 0.0 if {low} <= (v := m[{first_slot + part}]) <= {high} else {float(high)} if v > {high} else {float(low)})"  # noqa: E501
        value = {"real": value, "int": f"round({value})", "bool": f"{value} > 0"}[key.type]
        yield f"moves.named[{part}][{value}]" if moves.named[part] else value


def _halt(running: dict[int, Generator[Any, None, Any]], memory: list[float]) -> None:
    """Close the actions that this tick did not reach. The slot before an action's says when it may resume."""
    for slot in [each for each in running if memory[each - 1] != memory[TICKS] + 1]:
        running.pop(slot).close()


def _team_class(rules: WorldRules) -> type:
    """A view of the team's keys in an agent's memory."""

    def start(team: Any, memory: list[float]) -> None:
        team._memory = memory

    def entry(slot: int, name: str, kind: Callable[[Any], Any]) -> property:
        def write(team: Any, value: Any) -> None:
            try:
                team._memory[slot] = float(kind(value))
            except (TypeError, ValueError):
                raise TypeError(f"team.{name} should be {kind.__name__}, not {quoted(value)}") from None

        return property(lambda team: kind(team._memory[slot]), write)

    def missing(team: Any, name: str) -> None:
        raise AttributeError(unknown("key of the team", name, [key.name for key in rules.team]))

    slots = enumerate(rules.team, rules.first_shared)
    entries = {key.name: entry(slot, key.name, _READERS[key.type]) for slot, key in slots}
    return type("team", (), {"__slots__": ("_memory",), "__init__": start, "__getattr__": missing} | entries)
