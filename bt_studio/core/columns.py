"""A migration step for tables with large values."""

from typing import Any

from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class MoveColumnsLast(Operation):
    """SQLite reads through a large value to reach the columns after it, which makes lists slow.

    New columns go at the end, so a migration that adds any ends with this.
    """

    def __init__(self, model_name: str, fields: list[str]) -> None:
        self.model_name, self.fields = model_name, fields

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        fields = state.models[app_label, self.model_name].fields
        for name in self.fields:
            fields[name] = fields.pop(name)
        state.reload_model(app_label, self.model_name)

    def database_forwards(self, app_label: str, schema_editor: Any, _: Any, to_state: ProjectState) -> None:
        if schema_editor.connection.vendor != "sqlite":
            return
        scratch = to_state.clone()
        scratch.reload_model(app_label, self.model_name)
        model = scratch.apps.get_model(app_label, self.model_name)
        for name in self.fields:  # Or a key to the table itself, which is made anew, would come after them.
            model._meta.get_field(name).creation_counter += 10**9
        schema_editor._remake_table(model)

    def database_backwards(self, *_: Any) -> None:
        """The order of columns means nothing to earlier migrations."""
