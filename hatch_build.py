"""Builds the front end into the package, so that an installed wheel needs no Node."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        frontend = Path(self.root) / "frontend"
        if version != "editable":
            build_data["force_include"][str(frontend / "templates")] = "bt_studio/templates"
        # The Makefile builds the bundle itself, and only when its sources have changed.
        if os.environ.get("BT_STUDIO_SKIP_BUNDLE"):
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building BT Studio from source needs Node.js 20.19 or newer, with npm.")
        subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=frontend, check=True)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
