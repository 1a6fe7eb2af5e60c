"""`bt-studio mimic LOG --action COLUMN`."""

import time

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.log_wording import log_lines
from bt_studio.commands.running import checked_name
from bt_studio.commands.terminal import progress
from bt_studio.core.database import ensure_database
from bt_studio.logs.services import name_for, store_learnt
from bt_studio.projects.services import local_project, local_user
from evolution.logs.learning import learn, opened
from evolution.logs.reading import Choices
from simulation.errors import InputError, known_name

_FOR_GAMEPLAYS = (
    *("hold_out", "learn_from_all", "side", "objective", "tree", "method", "ghost", "tempo"),
    *("game", "opponent", "fix", "narrow", "maps"),
)


def mimic_log(options: chosen.Options) -> Report:
    choices, out, name = _choices(options), chosen.output(options), checked_name(options["name"].strip())
    ensure_database()
    project, (path,), started = local_project(options["project"]), options["files"], time.perf_counter()
    with opened(path) as file:
        with progress("Learning", 100) as show:
            learnt = learn(file, choices, lambda done, doing: show(int(100 * done), doing))
        log = store_learnt(project, file, name or name_for(path), local_user(), choices, learnt)
    if out:
        chosen.write_tree(out, learnt.tree)
    seconds, page = time.perf_counter() - started, f"/logs/{log.pk}/"  # Reversing would import every page.
    data = {"log": log.pk, "page": page, "library_tree": log.tree_id, "seconds": seconds}
    closing = f"Log {log.pk}, in {seconds:.1f} s. The tree is in the library; see it row by row at {page}"
    return Report(data | learnt.report.summary(), "\n".join([*log_lines(learnt.report), closing]))


def _choices(options: chosen.Options) -> Choices:
    if options["action"] is None:
        raise InputError("name the log's column of actions too", field="--action")
    for option in _FOR_GAMEPLAYS:
        if options[option] or (option == "tempo" and options[option] is False):
            raise InputError(
                "is for recordings and timelines, and not for a log", field=f"--{option.replace('_', '-')}"
            )
    if len(options["files"]) > 1:
        raise InputError("give one log; join several into one file, where a repeated header does no harm")
    settings = {
        known_name("setting", key, ["rules"]): value for key, value in chosen.settings(options).items()
    }
    columns = {option: options[option] for option in ("action", "episode", "ignore")}
    return Choices.checked(
        {
            **columns,
            **settings,
            "rename": chosen.pairs(options, "rename"),
            "seed": chosen.numbers(options).seed,
        }
    )
