"""What a recording's row repeats from its document, so that lists need not unpack it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simulation.files import MapFile
    from simulation.recording import Recording as Document

LONGEST_MAP_NAME = 100


def summary(document: "Document") -> dict[str, Any]:
    return {
        "players": [{"name": each.name, "kind": each.kind} for each in document.players],
        "action_counts": [len(each.actions) for each in document.players],
        "map_name": name_of_maps(document.maps),
        **document.result.model_dump(),
    }


def name_of_maps(maps: "tuple[MapFile, ...]") -> str:
    first, last = (Path(each.name).stem for each in (maps[0], maps[-1]))
    return (f"{first} to {last}" if len(maps) > 1 else first).replace("\0", "")[:LONGEST_MAP_NAME]
