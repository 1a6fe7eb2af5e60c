"""Building and running programs in each runtime's language, with the real compilers and Godot."""

import os
import shutil
import subprocess
from tempfile import TemporaryDirectory

import pytest

from simulation.trees.interop.runtimes.languages import LANGUAGES

TOOLS = {"cpp": "g++", "csharp": "mcs", "gdscript": "godot3-server"}
_GODOT_BANNER = 2


def build(language, folder, source, *options):
    """The command that runs `source`, which is put beside the runtime."""
    if not shutil.which(TOOLS[language]):
        pytest.skip(f"{TOOLS[language]} is not installed")
    runtime = folder / LANGUAGES[language].runtime
    runtime.write_text(LANGUAGES[language].source(), encoding="utf-8")
    if source.parent != folder:
        source = shutil.copy(source, folder)
    program = folder / "program.exe"
    if language == "cpp":
        strict = "-std=c++17 -fno-exceptions -fno-rtti -Wall -Wshadow -Wpedantic -Werror"
        run(["g++", *strict.split(), *options, source, "-o", program])
        return [str(program)]
    if language == "csharp":
        run(
            [
                "mcs",
                "-langversion:7",
                "-checked",
                "-warnaserror",
                f"-out:{program}",
                runtime,
                source,
                *options,
            ]
        )
        return ["mono", str(program)]
    return ["godot3-server", "-s", str(source)]


def run(command):
    """The lines that it prints. Godot goes on after a fault in a script, so its messages count as failure."""
    environment = os.environ | {"LANG": "en_US.UTF-8", "LC_ALL": "", "ASAN_OPTIONS": "detect_leaks=0"}
    with TemporaryDirectory() as folder:  # Godot leaves its logs where it runs.
        done = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            env=environment,
            cwd=folder,
        )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[:4000]
    assert "SCRIPT ERROR" not in done.stderr, done.stderr[:4000]
    return done.stdout.split("\n")[_GODOT_BANNER * (command[0] == TOOLS["gdscript"]) : -1]
