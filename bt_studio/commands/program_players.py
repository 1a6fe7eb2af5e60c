"""Players given as `program:COMMAND`."""

from collections.abc import Iterable, Iterator

from bt_studio.commands.wording import counted
from simulation.game import Game
from simulation.programs.player import PREFIX, ProgramPlayer


class ProgramPlayers(dict[str, ProgramPlayer]):
    def __init__(self, names: Iterable[str | None]) -> None:
        super().__init__({name: ProgramPlayer(name) for name in names if name and name.startswith(PREFIX)})

    def join(self, game: Game) -> Game:
        return game.with_programs(self) if self else game

    def facts(self) -> dict[str, dict[str, list[str]]]:
        return {"forfeits": {name: list(each.forfeits) for name, each in self.items()}} if self else {}

    def lines(self) -> Iterator[str]:
        for name, player in self.items():
            if forfeits := player.forfeits:
                yield f"{name} forfeited {counted(len(forfeits), 'game')}, first on {forfeits[0]}"
