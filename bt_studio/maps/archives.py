"""Map sets as zip archives."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile

from simulation.files import MapFile, bundles, decode, is_note


def zipped(maps: Sequence[MapFile]) -> bytes:
    return bundles.zipped((each.name, each.text) for each in maps)


def unzipped(file: IO[bytes], source: str) -> Iterator[MapFile]:
    """The maps in any of its folders, one at a time, so that a caller can stop at its limits."""
    with bundles.unzipping(source), ZipFile(file) as archive:
        for entry in archive.infolist():
            name = PurePosixPath(entry.filename.replace("\\", "/")).name
            if entry.filename and not entry.is_dir() and not is_note(name):
                place = f"{source}, {name}"
                text = decode(bundles.unpacked(archive, entry, place), place)
                yield MapFile.checked({"name": name, "text": text}, place)
