"""The CSV of actions: a game that a designer writes in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from simulation.errors import InputError, known_name, quoted
from simulation.files import MapFile
from simulation.files.numerals import EITHER, decimal_mark, is_number, read_number, read_whole
from simulation.files.tabular import Row, find_tables
from simulation.recording import Action, Recording
from simulation.rts.actions import ARGUMENTS, numbers_of
from simulation.rts.drawing import checksum
from simulation.rts.kernels.state import ACTIONS, WHOLE
from simulation.rts.refusals import COLOURS
from simulation.rts.settings import RtsSettings

MAX_ROWS = 100_000
HEADER = ("round", "player", "action", "arguments")
_MAP, _TERRAIN, _SEED, _SET, _STOP = _GAME_ROWS = ("map", "terrain", "seed", "set", "stop")
_PLAYERS = {"1": 1, "2": 2, COLOURS[0]: 1, COLOURS[1]: 2}
_PLAYER_PREFIX = re.compile(r"^p(layer)? ?(?=[12]$)", re.IGNORECASE)
_NUMBERED = re.compile(r"arg[a-z _]*([0-9]{1,3})")
_POSITION = re.compile(r"\(([0-9]+), ?([0-9]+)\)")  # As replays and refusals write it.


class Entry(NamedTuple):
    line: int
    action: Action


@dataclass
class Sheet:
    lists: tuple[list[Entry], list[Entry]] = field(default_factory=lambda: ([], []))
    map_name: str | None = None
    terrain: str | None = None
    """The checksum of the map that the game was played on."""
    seed: int | None = None
    settings: dict[str, int] = field(default_factory=dict)
    stop: int | None = None


class _Cells(NamedTuple):
    tick: str
    player: str
    action: str
    arguments: list[str]


class _Layout:
    def __init__(self, titles: Sequence[str]) -> None:
        self._columns = [titles.index(title) for title in HEADER[:3]]
        self._first_argument = next(n for n, title in enumerate(titles) if title.startswith("arg"))
        self._others = {n for n, title in enumerate(titles) if title[:3] not in ("", "arg")}
        self._numbers = {
            n: int(found[1]) for n, title in enumerate(titles) if (found := _NUMBERED.fullmatch(title))
        }

    def cells(self, row: list[str]) -> _Cells:
        filled = {n: text for n, cell in enumerate(row) if (text := cell.strip())}
        tick, player, action = (filled.get(n, "") for n in self._columns)
        arguments = list(filter(self._is_argument, filled))
        if self._numbers.keys() >= set(arguments):
            arguments.sort(key=self._numbers.__getitem__)
        return _Cells(tick, player, action, [filled[n] for n in arguments])

    def is_data(self, row: Row) -> bool:
        """A `#` comments a row out only if it stands in one of our columns, and not in a note."""
        column = row.comment_column
        if column is not None and (column in self._columns or self._is_argument(column)):
            return False
        tick, player, action, _ = self.cells(row.cells)
        return action.casefold() in (*ACTIONS, *_GAME_ROWS) or (is_number(tick) and bool(player and action))

    def _is_argument(self, column: int) -> bool:
        return column >= self._first_argument and column not in self._others


def read_sheet(text: str) -> Sheet | None:
    """None if the text is not a CSV of actions."""
    table = next(find_tables(text, lambda row, _: _is_header(row) or _is_action(row)), None)
    if table is None:
        return None
    if text.count("\n") > MAX_ROWS:
        raise InputError(f"the file is over the limit of {MAX_ROWS:,} rows")
    has_header = _is_header(table.first)
    layout = _Layout(_checked_titles(table.first) if has_header else HEADER)
    rows = [(row.line, layout.cells(row.cells)) for row in table.rows(layout.is_data)][has_header:]
    sheet, decimal = Sheet(), decimal_mark(cells.tick for _, cells in rows)
    for line, cells in rows:
        try:
            if any(cells):
                _read_row(sheet, line, cells, decimal)
        except InputError as error:
            error.line = line
            raise
    for entries in sheet.lists:
        entries.sort(key=lambda entry: entry.action.tick)
    return sheet


def write_sheet(recording: Recording, built_in: Sequence[MapFile]) -> str:
    changed = RtsSettings.checked(recording.settings).model_dump(exclude_defaults=True)
    actions = [
        (action.tick, player, action.name.strip(), " ".join(str(each).strip() for each in action.args))
        for player, each in enumerate(recording.players, start=1)
        for action in each.actions
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    name, terrain = _identity(recording.maps[0])
    writer.writerows([HEADER, ("", "", _MAP, name)])
    if (name, terrain) not in map(_identity, built_in):
        writer.writerow(("", "", _TERRAIN, terrain))
    writer.writerow(("", "", _SEED, recording.seed))
    writer.writerows(("", "", _SET, f"{name} {value}") for name, value in changed.items())
    writer.writerows(sorted(actions, key=lambda row: row[:2]))
    if recording.result.winner is None:
        writer.writerow((recording.result.ticks, "", _STOP, ""))
    return text.getvalue()


def map_word(name: str) -> str:
    """A map's name as one plain word, which no spreadsheet takes for a formula."""
    return re.sub(r"\W+", "_", name.casefold().removesuffix(".txt")).strip("_") or "unnamed"


def _identity(file: MapFile) -> tuple[str, str]:
    return map_word(file.name), checksum(file.text)


def _folded(row: Row) -> list[str]:
    return [cell.strip().casefold() for cell in row.cells]


def _is_header(row: Row) -> bool:
    words = _folded(row)
    if row.comment_column is not None:  # A column of row numbers, and not a header that is commented out.
        return set(HEADER[:3]) <= set(words)
    return "action" in words and ("round" in words or "player" in words)


def _is_action(row: Row) -> bool:
    is_named = row.cell(2).casefold() in (*ACTIONS, *_GAME_ROWS)
    return is_named and len(row.cells) >= len(HEADER) and row.comment_column is None


def _checked_titles(row: Row) -> list[str]:
    titles = _folded(row)
    for title in HEADER:
        found = titles.count(title) if title in HEADER[:3] else any(each.startswith("arg") for each in titles)
        if found != 1:
            fault = "more than one" if found else "no"
            raise InputError(
                f"has {fault} column '{title}'; the columns are {', '.join(HEADER)}", line=row.line
            )
    return titles


def _read_row(sheet: Sheet, line: int, cells: _Cells, decimal: str) -> None:
    tick, player, name, arguments = cells
    name = known_name("action", name, (*ACTIONS, *_GAME_ROWS))
    if name in _GAME_ROWS:
        _read_game_row(sheet, tick, name, " ".join(arguments), decimal)
        return
    words = _words(arguments)
    values = [_value(what, word) for what, word in zip([*ARGUMENTS[name], *words], words, strict=False)]
    action = Action(_count("round", tick, decimal), name, tuple(values))
    try:
        numbers_of(action)
    except InputError as error:
        raise InputError(f"{name}: {error.cause}") from None
    sheet.lists[_player(player) - 1].append(Entry(line, action))


def _player(cell: str) -> int:
    word = _PLAYER_PREFIX.sub("", cell)
    return _PLAYERS[known_name("player", str(_value("player", word)), _PLAYERS)]


def _read_game_row(sheet: Sheet, tick: str, name: str, value: str, decimal: str) -> None:
    given = {_MAP: sheet.map_name, _TERRAIN: sheet.terrain, _SEED: sheet.seed, _STOP: sheet.stop}
    if given.get(name) is not None:
        raise InputError(f"a second '{name}' row; a file holds one game")
    if name == _MAP:
        sheet.map_name = value
    elif name == _TERRAIN:
        sheet.terrain = value.casefold()
    elif name == _SEED:
        sheet.seed = _count(name, value, decimal)
    elif name == _STOP:
        sheet.stop = _count("round", tick, decimal)
    else:
        setting, _, number = value.replace("=", " ").partition(" ")
        sheet.settings[setting.casefold()] = _count(setting, number.strip(), decimal)
        RtsSettings.checked(sheet.settings)


def _words(cells: list[str]) -> list[str]:
    """Arguments have a cell each, or share one with spaces or commas between them."""
    cells = [_POSITION.sub(r" \1 \2 ", cell) for cell in cells]
    if len(cells) == 1 and len(cells[0].split()) == 1:
        return cells[0].split(",")
    return [word.rstrip(",") for cell in cells for word in cell.split() if word not in ",%"]


def _value(what: str, word: str, decimal: str = EITHER) -> int | str:
    """A number if the word is one. What it should be is checked with the action."""
    with suppress(InputError):
        if what != "percent":
            return read_whole(word, decimal)
        is_share = not word.endswith("%") and read_number(word) <= 1
        return read_whole(f"{read_number(word) * WHOLE:g}" if is_share else word.removesuffix("%"))
    return word


def _count(what: str, word: str, decimal: str) -> int:
    value = _value(what, word, decimal)
    if isinstance(value, str) or value < 0:
        raise InputError(f"should be a whole number from 0, in plain digits, not {quoted(word)}", field=what)
    return value
