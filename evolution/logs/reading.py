"""Reading a log's file into columns, as its user has chosen them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, Annotated

import numpy as np
from pydantic import Field

from evolution.logs.columns import LARGEST_NUMBER, MAX_CATEGORIES, Column, ColumnReader, Kind, Lines, folded
from evolution.logs.episodes import EPISODE_NAME, Episodes, episodes_of
from evolution.logs.layout import LONGEST_NAME, MAX_COLUMNS, Layout
from simulation.errors import InputError, quoted
from simulation.files import text_stream
from simulation.files.tabular import Row
from simulation.recording import Seed
from simulation.schema import Schema
from simulation.trees.expressions import IDENTIFIER, RESERVED_WORDS

MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_CHARACTERS = 512 * 2**20
FEWEST_ROWS = 20
UNREAD = "A tree cannot read free text, ids, lists of numbers, or a column that is mostly empty."
_LONGEST_LINE = 2**20
_CELLS_AT_ONCE = 50_000
_SHOWN_ROWS = 5

_Name = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True, strict=False)]


class Choices(Schema):
    """What to learn. A column is given by its name, old or new, or by its number from 1."""

    action: _Name
    episode: _Name | None = None
    """None finds one by its name, and an empty name means that there is none."""
    ignore: list[_Name] = Field(default=[], max_length=MAX_COLUMNS)
    rename: dict[_Name, _Name] = Field(default={}, max_length=MAX_COLUMNS)
    rules: int = Field(default=20, ge=1, le=50)
    """The most that the tree may have."""
    seed: Seed = 0


class ColumnPreview(Schema):
    name: str
    title: str
    kind: Kind
    cells: list[str]


class Preview(Schema):
    has_header: bool
    columns: list[ColumnPreview]


@dataclass(frozen=True)
class Roles:
    """Choices that fit a log, with its columns by their places."""

    names: Sequence[str]
    action: int
    episode: int | None
    observed: Sequence[int]


@dataclass(frozen=True, eq=False)
class Log:
    action: Column
    observed: Sequence[Column]
    """Its categories and the action share one list of words, so that they can be compared."""
    unread: Sequence[Column]
    episodes: Episodes
    lines: Lines
    """Each row's, in the file."""


def preview(layout: Layout) -> Preview:
    """From the first rows alone."""
    columns, lines = [], np.zeros(len(layout.top), np.int32)
    for place, (name, title) in enumerate(zip(layout.names, layout.titles, strict=True)):
        cells = [row.cell(place) for row in layout.top]
        reader = ColumnReader(name, layout.decimal)
        reader.add(cells, lines)
        try:
            kind = reader.column().kind
        except InputError:  # Learning names the cell, unless the column is ignored.
            kind = "real" if any(cell[-1:].isdigit() for cell in cells) else "category"
        shown = [_short(cell) for cell in cells[:_SHOWN_ROWS]]
        columns.append(ColumnPreview(name=name, title=_short(title), kind=kind, cells=shown))
    return Preview(has_header=layout.header is not None, columns=columns)


def roles_of(layout: Layout, choices: Choices) -> Roles:
    names = list(layout.names)
    for old, new in choices.rename.items():
        names[layout.find(old, "rename")] = _checked_name(new.strip())
    for place, name in enumerate(names):
        if name.casefold() in map(str.casefold, names[:place]):
            raise InputError(f"two columns would be called {quoted(name)}", field="rename")
    action = layout.find(choices.action, "action", names)
    ignored = {layout.find(each, "ignore", names) for each in choices.ignore}
    episode = layout.find(choices.episode, "episode", names) if choices.episode else None
    if choices.episode is None:
        episode = usual_episode(names, {action, *ignored})
    if action == episode or ignored & {action, episode}:
        twice = names[episode if episode in ignored else action]
        raise InputError(f"{quoted(twice)} can be only one of the action, the episode, and ignored")
    observed = [place for place in range(layout.width) if place not in {action, episode, *ignored}]
    if not observed:
        raise InputError("no column is left for the tree to read")
    return Roles(names, action, episode, observed)


def settled(layout: Layout, choices: Choices) -> Choices:
    """The same, with each column under its final name, and the episode's found."""
    roles = roles_of(layout, choices)
    used = {roles.action, roles.episode, *roles.observed}
    columns = {
        "action": roles.names[roles.action],
        "episode": "" if roles.episode is None else roles.names[roles.episode],
        "ignore": [name for place, name in enumerate(roles.names) if place not in used],
        "rename": {old: new for old, new in zip(layout.names, roles.names, strict=True) if old != new},
    }
    return choices.model_copy(update=columns)


def usual_episode(names: Sequence[str], taken: set[int]) -> int | None:
    return next((n for n, name in enumerate(names) if n not in taken and EPISODE_NAME.fullmatch(name)), None)


def read_log(file: IO[bytes], choices: Choices, on_progress: Callable[[float], None] = lambda _: None) -> Log:
    layout = Layout.of(file)
    roles, total = roles_of(layout, choices), count_lines(file, layout.width)
    labels = [roles.action, *([] if roles.episode is None else [roles.episode])]
    readers = {
        place: ColumnReader(roles.names[place], layout.decimal, is_label=place in labels)
        for place in sorted([*labels, *roles.observed])
    }
    lines = []
    with text_stream(file) as text:
        for rows in _batches(layout.rows(text), _CELLS_AT_ONCE // layout.width):
            lines.append(np.array([row.line for row in rows], np.int32))
            cells = list(zip(*(row.cells for row in rows), strict=True))
            for place, reader in readers.items():
                reader.add(cells[place], lines[-1])
            on_progress(min(rows[-1].line / total, 1))
    if (count := sum(map(len, lines))) < FEWEST_ROWS:
        raise InputError(f"the log has {count} rows, and it takes {FEWEST_ROWS} to learn and to test")
    columns = {place: readers.pop(place).column() for place in list(readers)}
    if columns[roles.action].kind == "text":
        cause = f"should hold up to {MAX_CATEGORIES} categories, or numbers up to {LARGEST_NUMBER:.0e}"
        raise InputError(cause, field=roles.names[roles.action])
    unread = [columns[place] for place in roles.observed if columns[place].kind in ("text", "empty")]
    *observed, action = _with_shared_words(
        [columns[place] for place in (*roles.observed, roles.action) if columns[place] not in unread]
    )
    if not observed:
        raise InputError(f"no column is left for the tree to read. {UNREAD}")
    episodes = episodes_of(None if roles.episode is None else columns[roles.episode], count)
    return Log(action, observed, unread, episodes, np.concatenate(lines))


def count_lines(file: IO[bytes], width: int) -> int:
    """It refuses a log that is too large, in a fraction of the time that reading it would take."""
    lines = characters = 0
    with text_stream(file) as text:
        while block := text.read(_LONGEST_LINE):
            lines, characters = lines + block.count("\n"), characters + len(block)
            if len(block) == _LONGEST_LINE and "\n" not in block:
                raise InputError(f"is over the limit of {_LONGEST_LINE:,} characters", line=lines + 1)
            if lines - 1 > MAX_ROWS or (lines - 1) * width > MAX_CELLS or characters > MAX_CHARACTERS:
                raise InputError(
                    f"the log is over the limit of {MAX_ROWS:,} rows, {MAX_CELLS:,} cells or "
                    f"{MAX_CHARACTERS >> 20} MB of text; give some of its episodes"
                )
    return lines + 1


def _batches(rows: Iterator[Row], size: int) -> Iterator[list[Row]]:
    return iter(lambda: list(islice(rows, size)), [])


def _with_shared_words(columns: Sequence[Column]) -> list[Column]:
    spellings: dict[str, str] = {}
    for word in (word for column in columns for word in column.words):
        spellings.setdefault(folded(word), word)
    codes, words = {word: code for code, word in enumerate(spellings)}, tuple(spellings.values())
    return [
        replace(
            each, words=words, values=np.array([codes[folded(x)] for x in each.words], np.int16)[each.values]
        )
        if each.words
        else each
        for each in columns
    ]


def _checked_name(name: str) -> str:
    if not re.fullmatch(IDENTIFIER, name) or len(name) > LONGEST_NAME:
        cause = f"should be up to {LONGEST_NAME} letters, digits and _, and not start with a digit"
        raise InputError(f"{quoted(name)} {cause}", field="rename")
    if name.casefold() in RESERVED_WORDS:
        raise InputError(f"{quoted(name)} already has a meaning in expressions", field="rename")
    return name


def _short(cell: str) -> str:
    text = "".join(filter(str.isprintable, cell))
    return text if len(text) <= LONGEST_NAME else f"{text[:LONGEST_NAME]}…"
