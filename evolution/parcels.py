"""A share of games and its outcomes as plain data, to pass between machines."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from evolution.sharing import Piece, Work
from evolution.tuning.measures import Likeness, Measure
from evolution.tuning.problem import Trial
from simulation.evaluation import JUDGED_OUTCOME, Judge
from simulation.game import OUTCOME, SCENARIO, Game, Outcomes, Scenarios
from simulation.trees import Program, Tree, parse_text, to_text
from simulation.trees.kernel import ROW

_COLUMNS = list(OUTCOME.names or ())


class _Plain(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class _Games(_Plain):
    opponent: str
    is_tree: bool
    games: bytes
    stop_tick: int | None

    @classmethod
    def of(cls, scenarios: Scenarios) -> Self:
        who = scenarios.opponent
        return cls(
            opponent=to_text(who) if isinstance(who, Tree) else str(who),
            is_tree=isinstance(who, Tree),
            games=scenarios.games.tobytes(),
            stop_tick=scenarios.stop_tick,
        )

    def load(self, game: Game) -> Trial:
        opponent = game.check_opponent(parse_text(self.opponent)) if self.is_tree else self.opponent
        return Trial(Scenarios(opponent, np.frombuffer(self.games, SCENARIO).copy(), self.stop_tick))


class _Parcel(_Plain):
    programs: list[tuple[bytes, int]]
    """Each one's code and memory size."""
    trials: list[_Games | int]
    """A number names one of the gameplays that the run mimics, which every worker has."""
    pieces: list[tuple[int, int, int, int]]
    """A position in `programs`, one in `trials`, and the range of its games."""


class _Results(_Plain):
    outcomes: bytes
    measures: list[bytes] | None
    """When mimicking, each game's Measure as a row of numbers."""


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
        trials=[judge.source if isinstance(judge, Likeness) else _Games.of(games) for games, judge in trials],
        pieces=places,
    )
    return zlib.compress(parcel.model_dump_json().encode(), 1)  # Programs are mostly zeros.


def unpack_share(data: bytes, game: Game, source_trials: Sequence[Trial]) -> Work:
    """Only for what was packed under the same rules: programs reach the kernels unchecked."""
    parcel = _Parcel.model_validate_json(zlib.decompress(data))
    programs = [Program(np.frombuffer(code, ROW).copy(), size) for code, size in parcel.programs]
    trials = [source_trials[each] if isinstance(each, int) else each.load(game) for each in parcel.trials]
    return [
        (programs[program], trials[trial].scenarios[start:stop], trials[trial].judge)
        for program, trial, start, stop in parcel.pieces
    ]


def pack_outcomes(outcomes: Outcomes) -> bytes:
    is_judged = outcomes.dtype == JUDGED_OUTCOME
    measures = [np.hstack(each).tobytes() for each in outcomes["details"]] if is_judged else None
    results = _Results(outcomes=outcomes[_COLUMNS].astype(OUTCOME).tobytes(), measures=measures)
    return results.model_dump_json().encode()


def unpack_outcomes(data: bytes) -> Outcomes:
    results = _Results.model_validate_json(data)
    outcomes = np.frombuffer(results.outcomes, OUTCOME)
    if results.measures is None:
        return outcomes
    judged = np.zeros(len(outcomes), JUDGED_OUTCOME)
    judged[_COLUMNS] = outcomes
    for index, row in enumerate(map(np.frombuffer, results.measures)):
        judged["details"][index] = Measure(float(row[0]), float(row[1]), row[2:])
    return judged
