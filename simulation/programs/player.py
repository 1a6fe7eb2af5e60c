"""A program as one of a game's players. Only a command line can name one."""

from pathlib import Path

from simulation.errors import InputError, reading
from simulation.match import Conversation
from simulation.programs.named import Command
from simulation.programs.process import FaultError, Process

PREFIX = "program:"
SECONDS_A_TURN = 10
"""Far more than contests allow, so that a busy machine decides no game."""


class ProgramPlayer:
    """Calling it starts the program for one game."""

    def __init__(self, name: str) -> None:
        self.name = name
        if not (command := name.removeprefix(PREFIX).strip()):
            raise InputError(f"needs a command, as in {PREFIX}./MyBot", source=name)
        with reading(name):
            self.command = Command.checked(
                {"command": command, "folder": Path.cwd(), "seconds": SECONDS_A_TURN}
            )
        self.has_answered = False
        self.forfeits: list[str] = []
        """The place and cause of each."""

    def __call__(self) -> Conversation:
        return _Running(self)


class _Running(Conversation):
    def __init__(self, player: ProgramPlayer) -> None:
        self._player, self._process = player, Process(player.command)
        try:
            self._process.start()
        except FaultError as fault:
            self.end()
            raise InputError(str(fault), source=player.name) from None

    def ask(self, request: str, last_line: str) -> list[str]:
        self._process.send(request.encode())
        lines = []
        try:
            while (line := self._process.line().decode(errors="replace").strip()) != last_line:
                lines.append(line)
        except FaultError as fault:
            self.end()
            words = self._process.last_words(fault.printed)
            raise InputError(f"{fault}; its last words: {words}" if words else str(fault)) from None
        self._player.has_answered = True
        return lines

    def fail(self, place: str, cause: str) -> None:
        if not self._player.has_answered:  # A wrong command must not count as a row of wins.
            raise InputError(cause, source=self._player.name, field=place)
        self._player.forfeits.append(f"{place}: {cause}")

    def end(self) -> None:
        self._process.end()
