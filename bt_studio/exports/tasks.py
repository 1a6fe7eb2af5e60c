"""Importing an uploaded archive."""

from io import BytesIO

from django.contrib.auth.models import User

from bt_studio.cluster.computations import Computing, computing_task
from bt_studio.exports.archives import Archive, Imported
from bt_studio.projects.models import Project
from simulation.errors import reading

_CHECKING = 0.8
"""Of the whole. Storing is one transaction, from which no progress can be seen."""


@computing_task
def import_archive(computing: Computing, name: str) -> None:
    row = computing.row
    data = row.upload.data
    file = BytesIO(data)

    def answer(imported: Imported) -> None:
        root, rows = imported
        page = root.get_absolute_url()
        computing.answer({"kind": archive.kind, "id": root.pk, "name": root.name, "page": page, "rows": rows})

    with reading(name):
        archive = Archive(file)
        archive.import_for(
            User.objects.get(pk=row.user_id),
            Project.objects.get(pk=row.project_id) if row.project_id else None,
            on_checked=lambda: computing.progress(_CHECKING * file.tell() / len(data)),
            on_stored=answer,
        )
