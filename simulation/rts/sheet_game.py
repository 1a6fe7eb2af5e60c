"""Playing a CSV of actions, to check it and make a recording of it."""

from collections.abc import Sequence

from simulation.chance import MAX_SEED
from simulation.errors import InputError, quoted, unknown
from simulation.files import MapFile
from simulation.game import Game
from simulation.match import Seat
from simulation.recorder import record_match
from simulation.recording import Player, Recording
from simulation.rts.actions import describe
from simulation.rts.drawing import checksum
from simulation.rts.refusals import COLOURS, InfeasibleActionError
from simulation.rts.sheet import Sheet, map_word, read_sheet


def import_sheet(kind: type[Game], text: str, maps: Sequence[MapFile], seed: int) -> Recording | None:
    """`maps` and `seed` stand in for what the sheet does not say itself."""
    if (sheet := read_sheet(text)) is None:
        return None
    if not any(sheet.lists):
        raise InputError("the file lists no actions")
    seed = seed if sheet.seed is None else sheet.seed
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"should be between 0 and {MAX_SEED}", field="seed")
    game = kind(sheet.settings, [_map(sheet, maps, kind.built_in_maps())])
    match = game.start(seed, 0, [Seat(actions=[entry.action for entry in each]) for each in sheet.lists])
    players = [Player(name=colour, kind="imported") for colour in COLOURS]
    try:
        recording = record_match(game, match, players, seed=seed, map_index=0, ticks=sheet.stop)
    except InfeasibleActionError as error:
        error.line = sheet.lists[error.player - 1][error.number].line
        raise
    end = recording.result.ticks
    for line, action in sorted(entry for each in sheet.lists for entry in each if entry.action.tick >= end)[
        :1
    ]:
        cause = (
            f"cannot {describe(action)}: the game {'is over' if match.over else 'stops'} after {end} rounds"
        )
        raise InputError(cause, line=line, field=f"round {action.tick}")
    return recording


def _map(sheet: Sheet, given: Sequence[MapFile], built_in: Sequence[MapFile]) -> MapFile:
    """A name is not enough: a map may have been edited, or be called after a built-in one."""
    alike = [each for each in given if sheet.terrain and checksum(each.text) == sheet.terrain]
    if alike and map_word(sheet.map_name or "") not in (map_word(each.name) for each in alike):
        return alike[0]
    found = _named(sheet.map_name, alike or given, built_in)
    if sheet.terrain and checksum(found.text) != sheet.terrain:
        which = "the built-in map" if found in built_in else "the map"
        raise InputError(
            f"this game was not played on {which} {quoted(found.name)} as it is drawn here; "
            "give its own map with the file, or remove the 'terrain' row to play it anyway",
            field="map",
        )
    return found


def _named(name: str | None, given: Sequence[MapFile], built_in: Sequence[MapFile]) -> MapFile:
    by_word = {map_word(each.name): each for each in (*built_in, *given)}
    if name and map_word(name) in by_word:
        return by_word[map_word(name)]
    # A map of one's own may have been renamed since, but a built-in one is not what another name means.
    if len(given) == 1 and not (name and given[0] in built_in):
        return given[0]
    if name:
        raise InputError(f"{unknown('map', name, by_word)} (a map of your own must be given with the file)")
    raise InputError(
        f"choose one map, or name it in a 'map' row; there are {', '.join(by_word)}", field="map"
    )
