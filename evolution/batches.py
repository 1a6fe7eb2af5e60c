"""A batch of games and its outcomes as plain data, to store or to pass between machines."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, TypeAdapter

from evolution.objective import JudgedGames, Objective
from simulation.evaluation import JUDGED_OUTCOME, Judge, Work, with_details
from simulation.game import OUTCOME, SCENARIO, Game, ListedPlayer, Opponent, Outcomes, Scenarios
from simulation.trees import Program, Tree, parse_text, to_text
from simulation.trees.kernel import ROW

_COLUMNS = list(OUTCOME.names or ())


class _Plain(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class _Games(_Plain):
    opponent: str | None
    """None for the list of actions that the judge's own trial has, as every worker has that."""
    is_tree: bool
    stop_tick: int | None
    judge: int | None

    @classmethod
    def of(cls, who: Opponent, stop_tick: int | None, judge: Judge | None) -> Self:
        return cls(
            opponent=None
            if isinstance(who, ListedPlayer)
            else to_text(who)
            if isinstance(who, Tree)
            else who,
            is_tree=isinstance(who, Tree),
            stop_tick=stop_tick,
            judge=None if judge is None else judge.number,
        )

    def load(self, objective: Objective[Any]) -> JudgedGames:
        known = None if self.judge is None else objective.judged[self.judge]
        if self.opponent is None:
            assert known
            opponent = known.scenarios.opponent
        else:
            opponent = (
                objective.game.check_opponent(parse_text(self.opponent)) if self.is_tree else self.opponent
            )
        return JudgedGames(
            Scenarios(opponent, np.zeros(0, SCENARIO), self.stop_tick), known.judge if known else None
        )


class _Work(_Plain):
    programs: list[tuple[bytes, int]]
    """Each one's code and memory size."""
    trials: list[_Games]
    entries: list[tuple[int, int, bytes]]
    """A position in `programs`, one in `trials`, and the games."""


class _Results(_Plain):
    outcomes: bytes
    details: list[bytes] | None

    def load(self) -> Outcomes:
        outcomes = np.frombuffer(self.outcomes, OUTCOME)
        if self.details is None:
            return outcomes
        return with_details(outcomes, [np.frombuffer(each) for each in self.details])


_RESULTS = TypeAdapter(list[_Results])


def _as_json(work: Work) -> bytes:
    programs: dict[Program, int] = {}
    trials: dict[tuple[Opponent, int | None, Judge | None], int] = {}
    entries = [
        (
            programs.setdefault(program, len(programs)),
            trials.setdefault((each.opponent, each.stop_tick, judge), len(trials)),
            each.games.tobytes(),
        )
        for program, each, judge in work
    ]
    codes = [(each.code.tobytes(), each.memory_size) for each in programs]
    plain = _Work(programs=codes, trials=[_Games.of(*each) for each in trials], entries=entries)
    return plain.model_dump_json().encode()


def digest(game: Game, work: Work) -> str:
    """Equal for those rounds of one run that have the same outcomes."""
    rules = repr([game.settings, game.maps]).encode()
    return hashlib.sha256(rules + _as_json(work)).hexdigest()


def pack_work(work: Work) -> bytes:
    return zlib.compress(_as_json(work), 1)  # Programs are mostly zeros.


def unpack_work(data: bytes | memoryview, objective: Objective[Any]) -> Work:
    """Only for what was packed under the same rules: programs reach the kernels unchecked."""
    plain = _Work.model_validate_json(zlib.decompress(data))
    programs = [Program(np.frombuffer(code, ROW).copy(), size) for code, size in plain.programs]
    trials = [each.load(objective) for each in plain.trials]
    return [
        (
            programs[program],
            replace(trials[trial].scenarios, games=np.frombuffer(games, SCENARIO).copy()),
            trials[trial].judge,
        )
        for program, trial, games in plain.entries
    ]


def pack_outcomes(pieces: Sequence[Outcomes]) -> bytes:
    results = [
        _Results(
            outcomes=each[_COLUMNS].astype(OUTCOME).tobytes(),
            details=list(map(bytes, each["details"])) if each.dtype == JUDGED_OUTCOME else None,
        )
        for each in pieces
    ]
    return _RESULTS.dump_json(results)


def unpack_outcomes(data: bytes | memoryview) -> list[Outcomes]:
    return [each.load() for each in _RESULTS.validate_json(bytes(data))]
