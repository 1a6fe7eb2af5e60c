"""`bt.watch`."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path

from bt_studio.commands.chosen import Numbers
from bt_studio.commands.wording import result_text
from bt_studio.recordings import messages
from bt_studio.scripting import arguments
from bt_studio.scripting.arguments import GameLike, Maps, Place, TreeLike
from bt_studio.scripting.trees import origin_for, write_file
from simulation.errors import InputError, known_name
from simulation.gym.policy import any_environment
from simulation.hosting.blame import blamed
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Recording
from simulation.replay import Replay, record
from simulation.schema import Json

MAX_PAGE_BYTES = 20 * 2**20
_HEIGHT = 560
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{style}</style>
<body data-replay="{replay}"><script type="module">{script}</script></body></html>
"""


@dataclass(frozen=True, repr=False, eq=False)
class Playback:
    """One game. In a notebook it plays beside its tree, and needs no server."""

    recording: Recording
    _game: GameLike

    def __repr__(self) -> str:
        played = self.recording
        return f"A game of {played.game}, seed {played.seed}: {result_text(played.result)}"

    def _repr_html_(self) -> str:
        """In a frame, so that its styles and keys stay its own."""
        look = f'style="width: 100%; height: {_HEIGHT}px; border: 0" sandbox="allow-scripts"'
        return f'<iframe title="{escape(repr(self))}" {look} srcdoc="{escape(self.html())}"></iframe>'

    def html(self) -> str:
        """A page that needs nothing else."""
        with any_environment():
            arguments.kind_of(self._game)  # Another class may have taken its name since.
            packed = _packed(Replay(self.recording))
        script = _built("player.js").replace("</script", r"<\/script")
        return _PAGE.format(
            title=escape(repr(self)), style=_built("player.css"), replay=packed, script=script
        )

    def save(self, path: Place) -> None:
        """As a page (.html), or as a recording (.json or .gz) to mimic or to upload."""
        ending = known_name("ending", Path(path).suffix, (".html", ".json", ".gz"))
        data = self.html().encode() if ending == ".html" else self.recording.to_bytes(gzipped=ending == ".gz")
        write_file(path, data)


@any_environment()
def watch(
    tree: TreeLike,
    game: GameLike | None = None,
    *,
    seed: int = 0,
    opponent: TreeLike | None = None,
    maps: Maps = None,
    unseen_maps: bool = False,
    settings: Mapping[str, Json] | None = None,
    **more: Json,
) -> Playback:
    """Play one game, on the first of the maps. The arguments are those of `evaluate`."""
    origin = origin_for(tree, game, {**(settings or {}), **more}, maps, unseen_maps)
    loaded, seed = origin.game, Numbers.checked({"seed": seed}).seed
    scenarios = loaded.scenarios([seed], arguments.one_rival(loaded, opponent).load())
    player = arguments.tree_of(loaded, tree)
    with blamed(loaded):
        return Playback(record(loaded, player, scenarios, arguments.tree_name(loaded, tree)), origin.given)


def _packed(replay: Replay) -> str:
    """What a replay's socket would send."""
    chunks = [messages.chunk_of(replay, number) for number in range(replay.ticks // CHUNK_TICKS + 1)]
    text = json.dumps({"opening": messages.opening(replay), "chunks": chunks}, separators=(",", ":"))
    if len(packed := b64encode(gzip.compress(text.encode(), 6, mtime=0))) > MAX_PAGE_BYTES:
        cause = f"its pictures are over the limit of {MAX_PAGE_BYTES >> 20} MB for a page"
        raise InputError(f"{cause}; watch a shorter game, or save it as .json and upload that to the studio")
    return packed.decode()


def _built(name: str) -> str:
    return (files("bt_studio") / "static" / "inline" / name).read_text("utf-8")
