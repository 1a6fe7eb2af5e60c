"""Asking a program for games. Each call borrows an idle process, or starts one."""

import atexit
import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from math import ceil

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError
from pydantic_core import from_json

from simulation.errors import GameError, InputError
from simulation.hosting.pool import available_cores
from simulation.programs.named import Command
from simulation.programs.process import FaultError, Process
from simulation.programs.protocol import FORMAT, Declaration, Ending, Frame, Played
from simulation.programs.rules import ProgramRules
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.interop.runtimes.data import program_data

_TREES_KEPT = 256
_OTHER_TEXT = "it printed other text than the protocol's, which belongs on standard error"
_ANSWER_FIELDS = {*Frame.model_fields, *Ending.model_fields}

_running: set[Process] = set()


class Client:
    def __init__(self, name: str, command: Command) -> None:
        """Raises GameError unless the program starts and declares a game."""
        self.name, self._command = name, command
        self._idle: list[Process] = []
        self._lock = threading.Lock()
        self._places = threading.Semaphore(available_cores() + 1)  # So that a replay need not wait.
        self._declared: Declaration | None = None
        with self._process("cannot be loaded"):
            assert self._declared
            try:
                self.rules: ProgramRules = ProgramRules(self._declared)
            except InputError as error:
                raise FaultError(str(error)) from None
        self._players: int = self.rules.declared.players
        data = partial(program_data, vocabulary=self.rules.vocabulary)
        self._data: Callable[[Program], str] = lru_cache(_TREES_KEPT)(
            lambda tree: " ".join(data(tree).split())
        )

    def play(
        self,
        trees: Sequence[Program],
        games: NDArray[np.void],
        ticks: int,
        every: int = 0,
        *,
        shapes: bool = False,
    ) -> list[Played]:
        """`trees` has the tree and, in a duel, its opponent. Each of `games` is a SCENARIO of a level."""
        seeds = games["seed"].tolist()
        request = {
            **dict(zip(("tree", "opponent"), map(self._data, trees), strict=False)),
            "seeds": seeds,
            "levels": games["map"].tolist(),
            "sides": (games["side"] - 1).tolist(),
            "ticks": ticks,
            "every": every,
            "trace": any(0 < each.log_start < each.memory_size for each in trees),
            "shapes": shapes,
        }
        with self._process("failed") as process:
            process.send(json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode())
            return [self._game(process, seed, ticks, every) for seed in seeds]

    def _game(self, process: Process, seed: int, ticks: int, every: int) -> Played:
        frames: list[Frame] = []
        line = process.line()
        try:
            while every and len(frames) <= ceil(ticks / every) and b'"figures"' in line:
                frames.append(Frame.model_validate_json(line))
                self.rules.check_frame(frames[-1])
                line = process.line()
            ending = Ending.model_validate_json(line)
            if ending.seed != seed or len(ending.scores) != self._players:
                raise InputError(f"should be the outcome for the seed {seed}, with a score for each player")
            if ending.ticks > ticks or len(frames) != (every and 1 + ceil(ending.ticks / every)):
                raise InputError("does not match the ticks or the frames that were asked for", field="ticks")
        except (InputError, ValidationError) as error:
            if not _fields(line).keys() & _ANSWER_FIELDS:
                raise FaultError(_OTHER_TEXT, line) from None
            raise FaultError(f"its answer is wrong: {_cause(error)}", line) from None
        process.renew()
        return Played(ending, frames)

    @contextmanager
    def _process(self, failing: str) -> Iterator[Process]:
        with self._places:
            process = self._borrowed()
            try:
                if not process.is_ready:
                    _running.add(process)
                    process.start()
                    self._greet(process)
                yield process
            except BaseException as error:
                _end(process)
                if not isinstance(error, FaultError):
                    raise
                said = process.last_words(error.printed)
                cause = f"{error}. It last printed: {said}" if said else str(error)
                raise GameError(f"the game '{self.name}' {failing}: {cause}") from None
            with self._lock:
                self._idle.append(process)

    def _borrowed(self) -> Process:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).is_ready:
                    return process
                _end(process)
        return Process(self._command)

    def _greet(self, process: Process) -> None:
        line = process.line()
        process.note_family()
        if (fields := _fields(line)).get("format") != FORMAT:
            raise FaultError(_OTHER_TEXT, line)
        try:
            declared = Declaration.checked(fields, "its first line")
        except InputError as error:
            raise FaultError(str(error)) from None
        if declared != (self._declared or declared):
            raise FaultError("it now declares another game than when it was loaded; start the studio again")
        self._declared = declared


def _fields(line: bytes) -> dict[str, Json]:
    try:
        fields = from_json(line.removeprefix(b"\xef\xbb\xbf"))
    except ValueError:
        raise FaultError(_OTHER_TEXT, line) from None
    if not isinstance(fields, dict):
        raise FaultError(_OTHER_TEXT, line)
    if "error" in fields:
        raise FaultError("it reported an error", line)
    return fields


def _cause(error: InputError | ValidationError) -> str:
    if isinstance(error, InputError):
        return str(error)
    fault = error.errors()[0]
    cause = "should be a finite number" if fault["input"] is None else fault["msg"].lower()
    return f"{'.'.join(map(str, fault['loc'][:3]))}: {cause}"


def _end(process: Process) -> None:
    process.end()
    _running.discard(process)


@atexit.register
def end_programs() -> None:
    for process in list(_running):
        _end(process)
