"""`bt-studio new-game` and `bt-studio check-game`."""

import re
from importlib.resources import files
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from string import Template

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.commands.wording import counted
from simulation.contract import CHECKS, findings
from simulation.errors import InputError, quoted
from simulation.games.plugins import GAME_FILES, class_name, installed


def new_game(options: chosen.Options) -> Report:
    name = re.sub(r"[- ]", "_", options["name"].strip().lower())
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        cause = (
            f"should be up to 40 letters, digits and _, with a letter first, not {quoted(options['name'])}"
        )
        raise InputError(cause, field="name")
    folder = Path(name)
    if folder.exists():
        raise InputError("exists already; choose another name", source=name)
    if name in installed() or iskeyword(name) or iskeyword(class_name(name)) or find_spec(name):
        raise InputError(f"'{name}' is taken by a game or a Python module; choose another", field="name")
    words = {"name": name, "Class": class_name(name), "title": name.replace("_", " ").capitalize()}
    written = {folder / f"{name}.py": "game.py.txt", folder / "pyproject.toml": "pyproject.toml.txt"}
    try:
        folder.mkdir()
        for path, template in written.items():
            text = (files("bt_studio.commands") / "starter" / template).read_text("utf-8")
            path.write_text(Template(text).substitute(words), "utf-8")
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", source=name) from None
    file = folder / f"{name}.py"
    lines = [
        f"Wrote {file}. Edit it, and then:",
        f"  bt-studio check-game {file}",
        f"  bt-studio evolve --game {file}",
        f"  {GAME_FILES}={file} bt-studio serve",
        f"After 'pip install -e ./{name}', its name alone will do.",
    ]
    return Report({"game": name, "files": list(map(str, written))}, "\n".join(lines))


def check_game(options: chosen.Options) -> Report:
    game, found = chosen.game(options), []
    warm_up(game.name)
    with progress("Checks", len(CHECKS)) as show:
        for finding in findings(game):
            found.append(finding)
            show(len(found), "")
    if faults := [each for each in found if each.fault]:
        first_of = {each.fault: each for each in reversed(faults)}  # One slip often fails several.
        lines = [f"- {each.rule}\n  But {each.fault}" for each in faults if first_of[each.fault] is each]
        raise InputError("\n".join([f"{game.title} fails {len(faults)} of {len(found)} checks.", *lines]))
    lines = [
        *(f"ok  {each.rule}" for each in found),
        f"{game.title} passes all {counted(len(found), 'check')}.",
    ]
    return Report({"game": game.name, "checks": [each.check for each in found]}, "\n".join(lines))
