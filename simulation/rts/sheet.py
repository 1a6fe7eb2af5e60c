"""The CSV of actions: a game that a designer writes in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from simulation.csv_rows import csv_starts, rows_below
from simulation.errors import InputError, known_name, quoted
from simulation.recording import Action, Recording
from simulation.rts.actions import ARGUMENTS, numbers_of
from simulation.rts.kernels.state import ACTIONS, WHOLE
from simulation.rts.refusals import COLOURS
from simulation.rts.settings import RtsSettings

MAX_ROWS = 100_000
HEADER = ("round", "player", "action", "arguments")
_MAP, _SEED, _SET, _STOP = _GAME_ROWS = ("map", "seed", "set", "stop")
_PLAYERS = {"1": 1, "2": 2, COLOURS[0]: 1, COLOURS[1]: 2}
_PLAYER_PREFIX = re.compile(r"^p(layer)? ?(?=[12]$)", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,16})([.,]00?)?")
_POSITION = re.compile(r"\(([0-9]+), ?([0-9]+)\)")  # As replays and refusals write it.
# 1,200 can only be a thousand and more, but 1,000 and 1.000 may be one.
_GROUPED_NUMBER = re.compile(r"(?![0-9]+[.,]000$)[0-9]{1,3}([,.'\s][0-9]{3}){1,4}")


class Entry(NamedTuple):
    line: int
    action: Action


@dataclass
class Sheet:
    lists: tuple[list[Entry], list[Entry]] = field(default_factory=lambda: ([], []))
    map_name: str | None = None
    seed: int | None = None
    settings: dict[str, str] = field(default_factory=dict)
    stop: int | None = None


class _Layout:
    def __init__(self, titles: Sequence[str]) -> None:
        self._columns = [titles.index(title) for title in HEADER[:3]]
        self._first_argument = next(n for n, title in enumerate(titles) if title.startswith("arg"))
        self._others = {n for n, title in enumerate(titles) if title[:3] not in ("", "arg")}

    def cells(self, row: list[str]) -> tuple[str, str, str, list[str]]:
        """The round, the player, the action, and the cells that hold arguments."""
        filled = {n: text for n, cell in enumerate(row) if (text := cell.strip())}
        tick, player, action = (filled.get(n, "") for n in self._columns)
        rest = [cell for n, cell in filled.items() if n >= self._first_argument and n not in self._others]
        return tick, player, action, rest


def read_sheet(text: str) -> Sheet | None:
    """None if the text is not a CSV of actions."""
    start = next(csv_starts(text, lambda row, _: _is_header(row) or _is_action(row)), None)
    if start is None:
        return None
    if text.count("\n") > MAX_ROWS:
        raise InputError(f"the file is over the limit of {MAX_ROWS:,} rows")
    sheet, rows = Sheet(), rows_below(text, start)
    if _is_header(start.cells):
        layout = _Layout(_checked_titles(start.cells, start.line))
    else:
        layout, rows = _Layout(HEADER), chain([(start.line, start.cells)], rows)
    for line, row in rows:
        try:
            _read_row(sheet, line, *layout.cells(row))
        except InputError as error:
            error.line = line
            raise
    for entries in sheet.lists:
        entries.sort(key=lambda entry: entry.action.tick)
    return sheet


def write_sheet(recording: Recording) -> str:
    changed = RtsSettings.checked(recording.settings).model_dump(exclude_defaults=True)
    actions = [
        (action.tick, player, action.name.strip(), " ".join(str(each).strip() for each in action.args))
        for player, each in enumerate(recording.players, start=1)
        for action in each.actions
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(
        [HEADER, ("", "", _MAP, map_word(recording.maps[0].name)), ("", "", _SEED, recording.seed)]
    )
    writer.writerows(("", "", _SET, f"{name} {value}") for name, value in changed.items())
    writer.writerows(sorted(actions, key=lambda row: row[:2]))
    if recording.result.winner is None:
        writer.writerow((recording.result.ticks, "", _STOP, ""))
    return text.getvalue()


def map_word(name: str) -> str:
    """A map's name as one plain word, which no spreadsheet takes for a formula."""
    return re.sub(r"\W+", "_", name.casefold().removesuffix(".txt")).strip("_") or "unnamed"


def _folded(row: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in row]


def _is_header(row: list[str]) -> bool:
    words = _folded(row)
    return "action" in words and ("round" in words or "player" in words)


def _is_action(row: list[str]) -> bool:
    return len(row) >= len(HEADER) and _folded(row)[2] in (*ACTIONS, *_GAME_ROWS)


def _checked_titles(row: list[str], line: int) -> list[str]:
    titles = _folded(row)
    for title in HEADER:
        found = titles.count(title) if title in HEADER[:3] else any(each.startswith("arg") for each in titles)
        if found != 1:
            fault = "more than one" if found else "no"
            raise InputError(f"has {fault} column '{title}'; the columns are {', '.join(HEADER)}", line=line)
    return titles


def _read_row(sheet: Sheet, line: int, tick: str, player: str, name: str, cells: list[str]) -> None:
    name = known_name("action", name, (*ACTIONS, *_GAME_ROWS))
    if name in _GAME_ROWS:
        _read_game_row(sheet, tick, name, " ".join(cells))
        return
    words = _words(cells)
    values = [_value(what, word) for what, word in zip([*ARGUMENTS[name], *words], words, strict=False)]
    action = Action(_count("round", tick), name, tuple(values))
    try:
        numbers_of(action)
    except InputError as error:
        raise InputError(f"{name}: {error.cause}") from None
    sheet.lists[_player(player) - 1].append(Entry(line, action))


def _player(cell: str) -> int:
    word = _PLAYER_PREFIX.sub("", cell)
    return _PLAYERS[known_name("player", str(_value("player", word)), _PLAYERS)]


def _read_game_row(sheet: Sheet, tick: str, name: str, value: str) -> None:
    if {_MAP: sheet.map_name, _SEED: sheet.seed, _STOP: sheet.stop}.get(name) is not None:
        raise InputError(f"a second '{name}' row; a file holds one game")
    if name == _MAP:
        sheet.map_name = value
    elif name == _SEED:
        sheet.seed = _count(name, value)
    elif name == _STOP:
        sheet.stop = _count("round", tick)
    else:
        setting, _, number = value.replace("=", " ").partition(" ")
        sheet.settings[setting.casefold()] = number.strip()
        RtsSettings.checked(sheet.settings)


def _words(cells: list[str]) -> list[str]:
    """Arguments have a cell each, or share one with spaces or commas between them."""
    cells = [_POSITION.sub(r" \1 \2 ", cell) for cell in cells]
    if len(cells) == 1 and len(cells[0].split()) == 1:
        return cells[0].split(",")
    return [word.rstrip(",") for cell in cells for word in cell.split() if word not in ",%"]


def _value(what: str, word: str) -> int | str:
    """A number if the word is one. What it should be is checked with the action."""
    if what == "percent" and re.fullmatch(r"0?[.,][0-9]{1,2}0*|1([.,]0+)?", word):
        return round(float(word.replace(",", ".")) * WHOLE)
    if whole := _WHOLE_NUMBER.fullmatch(word.removesuffix("%") if what == "percent" else word):
        return int(whole[1])
    return int(re.sub(r"\D", "", word)) if _GROUPED_NUMBER.fullmatch(word) else word


def _count(what: str, word: str) -> int:
    value = _value(what, word)
    if isinstance(value, str) or value < 0:
        raise InputError(f"should be a whole number from 0, in plain digits, not {quoted(word)}", field=what)
    return value
