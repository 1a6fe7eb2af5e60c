"""Source that declares a tree's leaves and keys to each runtime, with bodies for a game's author to fill."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count

from simulation.trees.interop.runtimes.data import one_word
from simulation.trees.kinds import Argument, Key, NodeKind

_DECLARERS = {"int": "integer", "real": "real", "bool": "boolean", "choice": "choice"}
_OPENING = "The leaves and keys that the tree needs. Each body is yours to write."


def cpp_stubs(leaves: Sequence[NodeKind], keys: Sequence[Key]) -> str:
    lines = [f"// {_OPENING}", "#pragma once", "", '#include "bt_studio.hpp"', ""]
    lines += ["struct Actor {};  // Whatever a tree is ticked for.", ""]
    lines += ["inline bt_studio::Leaves<Actor> make_leaves() {", "  using namespace bt_studio;"]
    lines += ["  Leaves<Actor> leaves;"]
    for leaf in leaves:
        result = "false" if leaf.category == "condition" else "Status::Failure"
        lines += ["", f"  leaves.{leaf.category}({_named(leaf)},", "    [](Actor& actor, Call call) {"]
        lines += [f"      // {note}" for note in _notes(leaf, "call.args[{}]", "call.memory[n]")]
        lines += [f"      return {result};", f"    }}){''.join(_chained(leaf, '{{{}}}'))};"]
    for key, place in zip(keys, count()):
        head = f"{_named(key)}, Type::{key.type.title()}"
        output = f"output({head}, {_range(key)});  // After a tick: agent.output({place})"
        lines += [
            "",
            "  leaves." + (output if key.output else f"key({head}, [](Actor& actor) {{ return 0.0; }});"),
        ]
    return "\n".join([*lines, "  return leaves;", "}", ""])


def csharp_stubs(leaves: Sequence[NodeKind], keys: Sequence[Key]) -> str:
    lines = [
        f"// {_OPENING}",
        "",
        "using BtStudio;",
        "",
        "/// <summary>Whatever a tree is ticked for.</summary>",
    ]
    lines += ["public partial class Actor", "{", "    public static Leaves<Actor> MakeLeaves()", "    {"]
    body = ["var leaves = new Leaves<Actor>();"]
    for leaf in leaves:
        result = "false" if leaf.category == "condition" else "Status.Failure"
        chained = "".join("." + each[1].upper() + each[2:] for each in _chained(leaf, "new[] {{ {} }}"))
        body += ["", f"leaves.{leaf.category.title()}({_named(leaf)}, (actor, call) =>", "{"]
        body += [f"    // {note}" for note in _notes(leaf, "call[{}]", "call.Memory[n]")]
        body += [f"    return {result};", f"}}){chained};"]
    for key, place in zip(keys, count()):
        head = f"{_named(key)}, Kind.{key.type.title()}"
        output = f"Output({head}, {_range(key)});  // After a tick: agent.Output({place})"
        body += ["", "leaves." + (output if key.output else f"Key({head}, actor => 0);")]
    lines += [line and f"        {line}" for line in [*body, "return leaves;"]]
    return "\n".join([*lines, "    }", "}", ""])


def gdscript_stubs(leaves: Sequence[NodeKind], keys: Sequence[Key]) -> str:
    lines = [f"# {_OPENING}", "# An instance of this script is the actor.", ""]
    lines += ['const BT = preload("bt_studio.gd")', "", "", "static func make_leaves():"]
    lines += ["\tvar leaves = BT.Leaves.new()"]
    methods: list[str] = []
    taken: set[str] = set()
    for leaf in leaves:
        method = _method("leaf", leaf.name, taken)
        lines += [f'\tleaves.{leaf.category}({_named(leaf)}, "{method}"){"".join(_chained(leaf, "[{}]"))}']
        notes = _notes(leaf, "leaf.args[{}]", "leaf.recall(n) and leaf.remember(n, value)")
        methods += ["", "", f"# {_literal(leaf.help)}", f"func {method}(leaf):", *(f"\t# {n}" for n in notes)]
        methods += ["\treturn false" if leaf.category == "condition" else "\treturn BT.FAILURE"]
    for key, place in zip(keys, count()):
        head = f'{_named(key)}, "{key.type}"'
        if key.output:
            lines += [f"\tleaves.output({head}, {_range(key)})  # After a tick: agent.output({place})"]
        else:
            method = _method("key", key.name, taken)
            lines += [f'\tleaves.key({head}, "{method}")']
            methods += ["", "", f"# {_literal(key.help)}", f"func {method}():", "\treturn 0"]
    return "\n".join([*lines, "\treturn leaves", *methods, ""])


def _literal(text: str) -> str:
    """A string on one line, in any of the three languages. Comments hold it too, so that it stays text."""
    printable = "".join(each for each in " ".join(text.split()) if each.isprintable())
    return json.dumps(printable, ensure_ascii=False)


def _named(declared: NodeKind | Key) -> str:
    return f"{_literal(declared.name)}, {_literal(declared.help)}"


def _number(value: float) -> str:
    return str(int(value)) if abs(value) < 2**31 and value == int(value) else repr(float(value))


def _range(key: Key) -> str:
    return ", ".join(map(_number, (*(key.bounds or (0, 1)), float(key.default))))


def _chained(leaf: NodeKind, list_form: str) -> Iterator[str]:
    for argument in leaf.arguments:
        yield f".{_DECLARERS[argument.type]}({_literal(argument.name)}, {_domain(argument, list_form)})"
    if leaf.memory:
        yield f".remembers({leaf.memory})"


def _domain(argument: Argument, list_form: str) -> str:
    usual = argument.default
    if argument.type == "bool":
        return "true" if usual else "false"
    if argument.type == "choice":
        words = list_form.format(", ".join(_literal(one_word(each)) for each in argument.words))
        return f"{words}, {argument.words.index(usual) if isinstance(usual, str) else 0}"
    values = argument.low, argument.high, usual if isinstance(usual, int | float) else argument.low
    return ", ".join(map(_number, values))


def _notes(leaf: NodeKind, argument_form: str, memory: str) -> Iterator[str]:
    for place, argument in enumerate(leaf.arguments):
        index = ", as the index of its word" if argument.type == "choice" else ""
        said = f": {_literal(argument.help)}" if argument.help else "."
        yield f"{argument_form.format(place)} is {argument.name}{index}{said}"
    if leaf.memory:
        yield f"It keeps {leaf.memory} of its own numbers while it is running: {memory}."
    if leaf.never_fails:
        yield "The tree takes it that this never fails."


def _method(prefix: str, name: str, taken: set[str]) -> str:
    method = f"{prefix}_{re.sub(r'[^a-z0-9]', '_', re.sub(r'(?<=[a-z])(?=[A-Z])', '_', name).lower())}"
    while method in taken:
        method += "_"
    taken.add(method)
    return method
