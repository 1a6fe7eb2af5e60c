"""The end of what a program printed, short enough for a run's error."""

import re
from itertools import groupby

BYTES_KEPT = 2**14
_MOST_CHARACTERS = 700
_FRAMES_KEPT = 2
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_FRAME = re.compile(r"at |#\d+ ")
_MONO_OFFSETS = re.compile(r" \[0x\w+\] in <\w+>:0$")


def last_words(printed: bytes) -> str:
    """On one line. A stack trace is cut short, since its cause stands above it."""
    text = _UNPRINTABLE.sub("", printed[-BYTES_KEPT:].decode(errors="replace"))
    lines = filter(None, (_MONO_OFFSETS.sub("", " ".join(line.split())) for line in text.splitlines()))
    kept: list[str] = []
    for is_frame, run in groupby(lines, lambda line: bool(_FRAME.match(line))):
        kept += list(run)[: _FRAMES_KEPT if is_frame else None]
    words = " | ".join(reversed(dict.fromkeys(reversed(kept))))
    return words if len(words) <= _MOST_CHARACTERS else f"…{words[-_MOST_CHARACTERS:]}"
