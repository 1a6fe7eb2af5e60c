"""`bt.mimic` on a log of observations and actions."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bt_studio.commands.log_wording import log_lines
from bt_studio.scripting.running import progress_bar
from bt_studio.scripting.storing import in_studio
from bt_studio.scripting.trees import GameTree
from evolution.logs.learning import Learnt, learn, opened
from evolution.logs.reading import Choices
from evolution.logs.report import LogReport
from simulation.errors import InputError, quoted


@dataclass(frozen=True, repr=False, eq=False)
class LogResult:
    tree: GameTree
    report: LogReport
    _learnt: Learnt
    _choices: Choices
    _source: Path | bytes

    def to_studio(self, name: str = "", project: str | None = None) -> int:
        """Keep the log and its tree in this machine's studio. Returns the log's number."""
        number, home = in_studio(lambda: self._stored(name, project))
        print(f"Log {number} is in the studio in {home}, at /logs/{number}/.\nTo see it:\n  bt-studio serve")
        return number

    def __repr__(self) -> str:
        return "\n".join(log_lines(self.report)).rstrip()

    def _stored(self, name: str, project: str | None) -> int:
        from bt_studio.commands.running import checked_name
        from bt_studio.logs.services import name_for, store_learnt
        from bt_studio.projects.services import local_project, local_user

        name = checked_name(name) or name_for(self._source.name if isinstance(self._source, Path) else "")
        with opened(self._source) as file:
            return store_learnt(
                local_project(project), file, name, local_user(), self._choices, self._learnt
            ).pk


def mimic_log(log: Any, asked: Mapping[str, Any], progress: bool | None) -> LogResult:
    """`log` is a file, or a pandas DataFrame."""
    choices = Choices.checked(asked)
    if not (isinstance(log, str | os.PathLike) or hasattr(log, "to_csv")):
        raise InputError(f"should be one file or DataFrame, not {quoted(log)}", field="log")
    source = log.to_csv(index=False).encode() if hasattr(log, "to_csv") else Path(log).absolute()
    with opened(source) as file, progress_bar(progress, "Reading the rows") as bar:

        def show(done: float, doing: str) -> None:
            bar.set_description_str(doing, refresh=False)
            bar.update(done - bar.n)

        learnt = learn(file, choices, show)
        show(1, "Learnt")
    return LogResult(GameTree.made(learnt.tree, None), learnt.report, learnt, choices, source)
