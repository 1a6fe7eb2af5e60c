"""`bt-studio play`."""

import time
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import warm_up
from bt_studio.commands.wording import result_text
from bt_studio.core.database import ensure_database
from bt_studio.projects.services import local_project, local_user
from bt_studio.recordings.storage import store_recording
from evolution.rivals import against
from simulation.errors import InputError
from simulation.formats.recordings import export_actions
from simulation.game import Game, Opponent
from simulation.recording import Recording
from simulation.replay import record


def play(options: chosen.Options) -> Report:
    seed, game, out = chosen.numbers(options).seed, chosen.game(options), chosen.output(options)
    player, tree_name = _player(game, options["tree"]), Path(options["tree"]).stem
    opponent, opponent_tree = chosen.opponent(options, game)
    scenarios = game.scenarios([seed], opponent_tree or opponent)
    ensure_database()
    project = local_project(options["project"])
    warm_up(game.name)
    started = time.perf_counter()
    document = record(game, player, scenarios, tree_name, opponent)
    if out:
        chosen.write_output(out, _file_of(game, document, out.suffix.casefold()))
    name = f"{tree_name}{against(game, opponent)}, seed {seed}"
    stored = store_recording(project, document, name, local_user())
    seconds = time.perf_counter() - started
    return Report(
        document.result.model_dump(exclude_none=True) | {"recording": stored.pk, "seconds": seconds},
        f"{name}: {result_text(document.result)}. Watch it in the studio as recording {stored.pk}.",
    )


def _file_of(game: Game, document: Recording, suffix: str) -> bytes:
    if suffix != ".csv":
        return document.to_bytes(gzipped=suffix == ".gz")
    if (sheet := export_actions(document)) is None:
        raise InputError(f"{game.title} has no CSV of actions; end the name in .json or .gz", field="--out")
    return sheet.encode()


def _player(game: Game, given: str) -> Opponent:
    """In a duel, a bot can play either side."""
    is_bot = game.is_duel and given.casefold() in game.opponents and not Path(given).is_file()
    return given.casefold() if is_bot else game.load_tree(given)
