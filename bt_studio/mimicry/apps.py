from typing import Any

from django.apps import AppConfig


class MimicryConfig(AppConfig):
    name = "bt_studio.mimicry"

    def ready(self) -> None:
        from bt_studio.runs.models import run_finishing

        run_finishing.connect(_save_ghosts)


def _save_ghosts(run_id: int, **_: Any) -> None:
    from bt_studio.mimicry.ghosts import save_ghosts  # Slow to import, and most commands never need it.

    save_ghosts(run_id)
