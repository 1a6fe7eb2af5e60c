"""A run or a project as one file, which any installation can import. Callers check access."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import IO, Any, NamedTuple

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, models, transaction

from bt_studio.exports.columns import insert, stored
from bt_studio.exports.contents import Link, Table, archive_tables, archived_rows, label, links, target
from bt_studio.exports.rowfile import Counts, Kind, Limits, RowFile, write_rows
from bt_studio.logs.models import Log, LogStatus
from bt_studio.projects.access import default_project, projects_of
from bt_studio.projects.limits import require_room_for_arena
from bt_studio.projects.models import Project
from bt_studio.projects.services import create_project
from bt_studio.runs.models import ACTIVE, Run, Status
from bt_studio.studies.models import Study, Trial
from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES
from simulation.schema import Json

EXTENSION = "btstudio"
LIMITS = Limits(row_bytes=MAX_FILE_BYTES, rows=5_000_000, expansion=200)
_ROOTS: dict[Kind, Table] = {"run": Run, "project": Project}
_LONGEST_NUMBERED_NAME = 90


class Imported(NamedTuple):
    root: Run | Project
    counts: Counts


def export_archive(root: Run | Project, file: IO[bytes]) -> Counts:
    tables = archive_tables(type(root))
    kind: Kind = "run" if isinstance(root, Run) else "project"
    return write_rows(file, kind, (_without_people(table, root) for table in tables))


def _without_people(table: Table, root: models.Model) -> Iterator[tuple[Table, Json]]:
    nobody = {link.attname: None for link in links(table) if target(link) is User}
    return ((table, values | nobody) for _, values in stored(archived_rows(table, root)))


class Archive:
    """A file on its way in. Faults are InputErrors, and leave nothing stored."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = RowFile(file, LIMITS)
        self.kind = self._file.heading.kind
        if self.kind not in _ROOTS:
            raise InputError("this is a backup of a whole installation; use: bt-studio restore")
        self._tables = archive_tables(_ROOTS[self.kind])

    def import_for(
        self,
        user: User,
        project: Project | None = None,
        on_checked: Callable[[], None] = lambda: None,
        on_stored: Callable[[Imported], None] = lambda _: None,
    ) -> Imported:
        """A run goes into `project`, or the user's usual one. A project becomes a new one of the user's.

        `on_checked` is called after each row, and `on_stored` at the end of the transaction.
        """
        from bt_studio.exports.completeness import check_complete  # As for Inspection, below.

        home = (project or default_project(user)) if self.kind == "run" else None
        root, counts = self._inspect(on_checked)  # Slow, so it comes before the transaction holds up others.
        with transaction.atomic():
            store = _Store(self._tables, home or create_project(_unused_name(root.name, user), user))
            for row in self._file.rows(self._tables):
                with self._file.placing(row):
                    store.add(row)
            store.link_the_rest()
            root.pk = store.new_id(root)
            check_complete(root)
            _bring_to_rest(root)
            root.refresh_from_db()
            on_stored(Imported(root, counts))
        return Imported(root, counts)

    def _inspect(self, on_checked: Callable[[], None]) -> Imported:
        """Returns what would be imported."""
        from bt_studio.exports.checks import Inspection  # It loads the library, which exporting can spare.

        self._file.check_intact()
        inspection, root = Inspection(), None
        counts: Counts = Counter()
        for row in self._file.rows(self._tables):
            with self._file.placing(row):
                inspection.check(row)
            on_checked()
            counts[label(type(row))] += 1
            root = row if type(row) is _ROOTS[self.kind] else root
        if not isinstance(root, Run | Project) or counts[label(type(root))] > 1:
            raise InputError(f"the archive should hold exactly one {self.kind}")
        return Imported(root, counts)


class _Store:
    """Saves rows under new ids. A link can lead only to the archive's own rows, or to `project`."""

    def __init__(self, tables: list[Table], project: Project) -> None:
        self._project = project
        self._linked_to = {target(link) for table in tables for link in links(table)}
        self._ids: dict[Table, dict[object, object]] = defaultdict(dict)
        self._pending: list[tuple[Link, object, object]] = []

    def add(self, row: models.Model) -> None:
        table, old_id = type(row), row.pk
        if isinstance(row, Project):
            row.pk, row.name = self._project.pk, self._project.name
            row.save_base(raw=True)
            return
        if not row._meta.pk.is_relation:
            row.pk = row._meta.pk.get_default() if row._meta.pk.has_default() else None
        unresolved = [(link, old) for link in links(table) if (old := self._relink(row, link)) is not None]
        try:
            insert(row)
        except (IntegrityError, DataError):
            raise InputError("repeats another row, or breaks a rule of its table") from None
        if table in self._linked_to:
            self._ids[table][old_id] = row.pk
        self._pending += [(link, row.pk, old) for link, old in unresolved]

    def new_id(self, row: models.Model) -> Any:
        return self._new_id(type(row), row.pk)

    def link_the_rest(self) -> None:
        """Optional links to rows that came later. Those to rows outside the archive stay empty."""
        for link, row_id, old in self._pending:
            if (new := self._new_id(target(link), old)) is not None:
                try:
                    link.model._base_manager.filter(pk=row_id).update(**{link.attname: new})
                except IntegrityError:
                    raise InputError(f"two rows of {label(link.model)} have the same {link.name}") from None

    def _new_id(self, table: Table, old: object) -> object:
        return self._project.pk if table is Project else self._ids[table].get(old)

    def _relink(self, row: models.Model, link: Link) -> object:
        """Returns the old id, if its row has not come yet."""
        old = getattr(row, link.attname)
        new = self._new_id(target(link), old)
        if new is None and not link.null:
            raise InputError("is not in the archive", field=link.name)
        setattr(row, link.attname, new)
        return old if new is None else None


def _unused_name(name: str, user: User) -> str:
    """Commands find a project by its name."""
    taken = set(projects_of(user).values_list("name", flat=True))
    numbered = (f"{name[:_LONGEST_NUMBERED_NAME]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _bring_to_rest(root: Run | Project) -> None:
    """Runs and studies that were under way arrive paused."""
    runs = archived_rows(Run, root)
    runs.filter(status__in=ACTIVE).update(status=Status.PAUSED, in_terminal=False, **Run.free_columns())
    if isinstance(root, Run):
        runs.update(is_trial=False, binned_at=None)  # Its study stayed behind.
    else:
        unfinished = archived_rows(Study, root).filter(pk__in=Trial.objects.pending().values("study"))
        unfinished.update(paused=True, in_terminal=False)
        root.logs.filter(status=LogStatus.LEARNING).update(**Log.stopped_columns())
        require_room_for_arena(root, adding=0)  # They cannot be paused.
