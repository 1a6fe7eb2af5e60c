"""A map and its roster as plain text."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from evolution.rosters.choosing import Roster
from evolution.rosters.personalities import Bot, Personalities


def roster_lines(personalities: Personalities, roster: Roster) -> Iterator[str]:
    bot_map, side = personalities.map, personalities.map.axes[0].cells
    for way, trait, axis in zip(("Across", "Up"), bot_map.traits, bot_map.axes, strict=False):
        yield f"{way}: {trait.title}, from {trait.text(axis.low)} to {trait.text(axis.high)}."
    shown = "share of wins" if bot_map.is_win_rate else "mean score"
    yield f"A cell has its bot's {shown}; * marks the roster.\n"
    marks = {
        bot.cell: personalities.strength_text(bot.strength) + ("*" if bot in roster.bots else " ")
        for bot in personalities.bots
    }
    width = max(map(len, marks.values())) + 1
    for up in reversed(range(side)):
        row = "".join(marks.get((across, up), ". ").rjust(width) for across in range(side))
        yield f"{up + 1:>2}{row}".rstrip()
    yield " " + "".join(letter.rjust(width) for letter in ascii_uppercase[:side])
    yield f"\n{personalities.summary()}"
    yield from (*personalities.notices(), *roster.notices, "")
    for bot in roster.bots:
        yield f"{bot.name}\n  {bot.description}"


def file_name(bot: Bot) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", bot.name.lower()))[:80] + ".bt"
