"""A share of games and its outcomes as plain data, to pass between machines."""

import zlib
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, TypeAdapter

from evolution.objective import Objective, Trial
from evolution.sharing import Piece, Work
from simulation.evaluation import JUDGED_OUTCOME, Judge, with_details
from simulation.game import OUTCOME, SCENARIO, ListedPlayer, Outcomes, Scenarios
from simulation.trees import Program, Tree, parse_text, to_text
from simulation.trees.kernel import ROW

_COLUMNS = list(OUTCOME.names or ())


class _Plain(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class _Games(_Plain):
    opponent: str | None
    """None for the list of actions that the judge's own trial has, as every worker has that."""
    is_tree: bool
    games: bytes
    stop_tick: int | None
    judge: int | None

    @classmethod
    def of(cls, scenarios: Scenarios, judge: Judge | None) -> Self:
        who = scenarios.opponent
        return cls(
            opponent=None
            if isinstance(who, ListedPlayer)
            else to_text(who)
            if isinstance(who, Tree)
            else who,
            is_tree=isinstance(who, Tree),
            games=scenarios.games.tobytes(),
            stop_tick=scenarios.stop_tick,
            judge=None if judge is None else judge.number,
        )

    def load(self, objective: Objective[Any]) -> Trial:
        known = None if self.judge is None else objective.judged[self.judge]
        if self.opponent is None:
            assert known
            opponent = known.scenarios.opponent
        else:
            opponent = (
                objective.game.check_opponent(parse_text(self.opponent)) if self.is_tree else self.opponent
            )
        games = np.frombuffer(self.games, SCENARIO).copy()
        return Trial(Scenarios(opponent, games, self.stop_tick), known.judge if known else None)


class _Parcel(_Plain):
    programs: list[tuple[bytes, int]]
    """Each one's code and memory size."""
    trials: list[_Games]
    pieces: list[tuple[int, int, int, int]]
    """A position in `programs`, one in `trials`, and the range of its games."""


class _Results(_Plain):
    outcomes: bytes
    details: list[bytes] | None

    def load(self) -> Outcomes:
        outcomes = np.frombuffer(self.outcomes, OUTCOME)
        if self.details is None:
            return outcomes
        return with_details(outcomes, [np.frombuffer(each) for each in self.details])


_RESULTS = TypeAdapter(list[_Results])


def pack_share(work: Work, pieces: Sequence[Piece]) -> bytes:
    programs: dict[Program, int] = {}
    trials: dict[tuple[Scenarios, Judge | None], int] = {}
    places = []
    for entry, start, stop in pieces:
        program, games, judge = work[entry]
        place = programs.setdefault(program, len(programs)), trials.setdefault((games, judge), len(trials))
        places.append((*place, start, stop))
    parcel = _Parcel(
        programs=[(each.code.tobytes(), each.memory_size) for each in programs],
        trials=[_Games.of(*each) for each in trials],
        pieces=places,
    )
    return zlib.compress(parcel.model_dump_json().encode(), 1)  # Programs are mostly zeros.


def unpack_share(data: bytes, objective: Objective[Any]) -> Work:
    """Only for what was packed under the same rules: programs reach the kernels unchecked."""
    parcel = _Parcel.model_validate_json(zlib.decompress(data))
    programs = [Program(np.frombuffer(code, ROW).copy(), size) for code, size in parcel.programs]
    trials = [each.load(objective) for each in parcel.trials]
    return [
        (programs[program], trials[trial].scenarios[start:stop], trials[trial].judge)
        for program, trial, start, stop in parcel.pieces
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


def unpack_outcomes(data: bytes) -> list[Outcomes]:
    return [each.load() for each in _RESULTS.validate_json(data)]
