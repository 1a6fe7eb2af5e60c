import json

import pytest

from simulation import games
from simulation.programs import named
from simulation.programs.client import end_programs


@pytest.fixture
def operator(monkeypatch, tmp_path):
    """Writes the operator's file: a text, or each game's command or table."""

    def write(text="", **tables):
        for name, table in tables.items():
            fields = table if isinstance(table, dict) else {"command": table}
            text += f"[{name}]\n" + "".join(f"{key} = {json.dumps(each)}\n" for key, each in fields.items())
        (tmp_path / "programs.toml").write_bytes(text.encode())
        forget()

    def forget():
        end_programs()
        named.programs.cache_clear()
        games._loaded.cache_clear()

    monkeypatch.setenv(named.FILE, str(tmp_path / "programs.toml"))
    monkeypatch.setenv("BT_STUDIO_PROGRAM", "")
    write()
    yield write
    forget()
