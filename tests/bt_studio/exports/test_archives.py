import base64
import gzip
import io
import json
import zlib

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from bt_studio.exports import archives
from bt_studio.exports.archives import Archive, export_archive
from bt_studio.exports.columns import stored
from bt_studio.exports.contents import (
    NOT_ARCHIVED,
    all_tables,
    archive_tables,
    archived_rows,
    is_among,
    label,
    links,
    target,
)
from bt_studio.projects.models import ApiToken, Project
from bt_studio.runs.models import Run
from bt_studio.runs.seeding import remember_seeds
from bt_studio.runs.services import extend
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.models import Study, Trial
from simulation.errors import InputError
from tests.guard_log import guard_log


def exported(root):
    file = io.BytesIO()
    export_archive(root, file)
    return file.getvalue()


def imported(data, user, project=None):
    return Archive(io.BytesIO(data)).import_for(user, project).root


def contents(project):
    """Every column of every row, with each id as a position among the project's rows."""
    rows = {
        each: [row for _, row in stored(archived_rows(each, project))] for each in archive_tables(Project)
    }
    places = {table: {row["id"]: place for place, row in enumerate(each)} for table, each in rows.items()}
    for table, each in rows.items():
        for row in each:
            row |= {
                link.attname: places.get(target(link), {}).get(row[link.attname]) for link in links(table)
            }
            del row["id"]
    return rows


def test_every_model_is_carried_or_left_out_on_purpose():
    carried = archive_tables(Project)
    assert [label(each) for each in all_tables() if (each in carried) == is_among(each, NOT_ARCHIVED)] == []


def test_a_project_arrives_equal_and_without_its_people(furnished, tmp_path):
    (log := tmp_path / "log.csv").write_text(guard_log(200))
    call_command("mimic", log, "--action", "action")
    remember_seeds(furnished.runs.first(), furnished.trees.first().versions.all())  # Newer than the set.
    extend(
        mimic := furnished.runs.filter(mimics=True, status="finished").first(), 1
    )  # It gets a report when it finishes.
    Run.objects.filter(pk=mimic.pk).update(in_terminal=True)
    run_in_terminal(mimic, lambda _: None)
    data, before = exported(furnished), contents(furnished)
    assert not [each for each, rows in before.items() if not rows], "every model should have rows"
    newcomer = User.objects.create_user("newcomer")
    copy = imported(data, newcomer)
    assert contents(copy) == before == contents(furnished)
    assert [(each.user, each.role) for each in copy.memberships.all()] == [(newcomer, "owner")]
    assert not copy.runs.exclude(created_by=None)
    text = gzip.decompress(data).decode()
    editor = User.objects.get(username="editor")
    assert not [each for each in (editor.password, ApiToken.objects.get().digest, "auth.") if each in text]


def test_other_projects_stay_out(furnished, outsider):
    lines = gzip.decompress(exported(outsider.memberships.get().project)).splitlines()
    assert [json.loads(line)[0] for line in lines[1:-1]] == ["projects.project"]


def test_a_run_travels_through_the_api(furnished, api_as, viewer, outsider):
    run = Run.objects.get(name="=First")
    url = f"/api/archives/runs/{run.pk}/"
    assert api_as(outsider).get(url).status_code == 404
    response = api_as(viewer).get(url)
    assert response["Content-Disposition"] == 'attachment; filename="first.btstudio"'
    data = response.getvalue()

    def upload(user, **fields):
        return api_as(user).post("/api/archives/", {"file": io.BytesIO(data), **fields}, format="multipart")

    assert upload(viewer).status_code == upload(viewer, project=furnished.pk).status_code == 403
    assert upload(outsider, project=furnished.pk).status_code == 400
    copy = Run.objects.get(pk=upload(outsider).json()["id"])
    assert (copy.project.name, copy.map_set, copy.held_out) == ("Elsewhere", None, run.held_out)
    assert [each.unpack() for each in copy.generations.all()] == [
        each.unpack() for each in run.generations.all()
    ]


def test_work_under_way_arrives_paused_and_a_trial_stands_alone(furnished, owner):
    trial = Trial.objects.last()
    Trial.objects.filter(pk=trial.pk).update(measures=None)
    Run.objects.filter(pk=trial.run_id).update(status="running")
    copy = imported(exported(furnished), owner)
    assert copy.name == "My project (2)"
    assert not copy.runs.active()
    assert Study.objects.get(project=copy).paused
    alone = imported(exported(trial.run), owner, furnished)
    assert (alone.status, alone.is_trial) == ("paused", False)


def test_unfinished_arenas_count_against_their_limit(furnished, owner, monkeypatch):
    furnished.arenas.update(ranking=[], results=b"", games_done=0)
    monkeypatch.setattr("bt_studio.projects.limits.MAX_QUEUED_ARENAS", 0)
    with pytest.raises(InputError, match="0 unfinished arenas"):
        imported(exported(furnished), owner)


def test_an_imported_run_resumes_to_the_same_result(furnished, owner):
    original = Run.objects.get(name="Paused")
    histories = []
    for run in (imported(exported(original), owner), original):
        Run.objects.filter(pk=run.pk).update(status="queued", in_terminal=True)
        histories.append([each.unpack() for each in run_in_terminal(run, lambda _: None).generations.all()])
    assert histories[0] == histories[1]
    assert len(histories[0]) > original.generations_done


def test_commands_overwrite_nothing_unasked(furnished, tmp_path):
    path = tmp_path / "mine"
    path.write_text("precious")
    with pytest.raises(CommandError, match="exists"):
        call_command("export", out=path)
    assert path.read_text() == "precious"
    result = json.loads(call_command("export", out=path, overwrite=True, json=True))
    assert result["rows"]["runs.run"] == Run.with_binned.count()
    assert list(tmp_path.iterdir()) == [path]


def _without_a_row(data):
    lines = gzip.decompress(data).splitlines(keepends=True)
    return gzip.compress(b"".join(lines[:-2] + lines[-1:]))


def _with_heading(**changes):
    def change(data):
        heading, rest = gzip.decompress(data).split(b"\n", 1)
        return gzip.compress(json.dumps(json.loads(heading) | changes).encode() + b"\n" + rest)

    return change


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b"PK\x03\x04", "not an archive"),
        (lambda data: gzip.compress(b'{"format": "bt-studio-recording"}'), "not an archive"),
        (gzip.decompress, "has been unpacked"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:-200] + bytes([data[-200] ^ 1]) + data[-199:], "damaged|cut short"),
        (lambda data: data + data, "rows are missing, added"),
        (_without_a_row, "rows are missing"),
        (_with_heading(version=2), "version 2.*upgrade"),
        (_with_heading(kind="backup"), "bt-studio restore"),
        (_with_heading(kind="project"), "exactly one project"),
    ],
)
def test_a_damaged_file_imports_nothing_and_says_why(pinned, owner, everything, damage, cause):
    before = everything()
    with pytest.raises(InputError, match=cause):
        imported(damage((pinned / "run.btstudio").read_bytes()), owner)
    assert everything() == before


@pytest.mark.parametrize(
    ("limit", "cause"), [("row_bytes", "a row is over"), ("rows", "more rows"), ("expansion", "unpacks to")]
)
def test_bombs_are_refused(pinned, owner, monkeypatch, limit, cause):
    limits = archives.LIMITS._replace(row_bytes=2**20)._replace(**{limit: 100 if limit == "expansion" else 8})
    monkeypatch.setattr(archives, "LIMITS", limits)
    padding = gzip.compress((b" " * 2**16 + b"\n") * 200)
    with pytest.raises(InputError, match=cause):
        imported((pinned / "run.btstudio").read_bytes() + padding, owner)


def _repack(change, compress=zlib.compress):
    def repack(row):
        document = json.loads(zlib.decompress(base64.b64decode(row["packed"]), 47))
        change(document)
        row["packed"] = base64.b64encode(compress(json.dumps(document).encode())).decode()

    return repack


def _doubling_rows(generation):
    nodes = generation["trees"]["nodes"]
    nodes += [[0, row, row] for row in range(len(nodes) - 1, len(nodes) + 60)]


def _far_vector(run):
    vector = run["checkpoint"]["search"]["progress"]["vectors"][0]
    vector[:] = [10**9] * len(vector)


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("runs.run", lambda run: run.update(status="odd"), "line 2: run '=First': status"),
        ("runs.run", lambda run: run.update(name="x" * 101), "at most 100 characters"),
        ("runs.run", lambda run: run.update(name="\0"), "null character"),
        ("runs.run", lambda run: run.update(seconds=float("inf")), "not finite"),
        ("runs.run", lambda run: run.update(created_at="soon"), "created_at"),
        ("runs.run", lambda run: run.update(colour="red"), "'colour' is unknown"),
        ("runs.run", lambda run: run.update(game="chess"), "unknown game 'chess'"),
        ("runs.run", lambda run: run.pop("spec"), "spec: is missing"),
        ("runs.run", lambda run: run["spec"].update(tree_name="\0"), "spec: holds a null character"),
        ("runs.run", lambda run: run.update(settings={}), "settings: does not agree"),
        ("runs.run", lambda run: run.update(checkpoint={"referee": 1}), "out of shape"),
        ("runs.run", lambda run: run["spec"]["maps"][0].update(text="#"), "run '=First'"),
        ("runs.run", lambda run: run["spec"]["rivals"][0].update(name="nobody"), "nobody"),
        ("runs.generation", lambda row: row.update(run_id=99), "run: is not in the archive"),
        ("runs.generation", lambda row: row.update(number=2), "repeats another row"),
        ("runs.generation", _repack(_doubling_rows), "5,000 nodes"),
        ("runs.generation", _repack(lambda each: each.update(origin=" " * 2**25)), "over 32 MB"),
    ],
)
def test_a_bad_run_is_refused(altered, owner, everything, table, change, cause):
    before = everything()
    with pytest.raises(CommandError, match=cause):
        call_command("import", altered("run.btstudio", table, change))
    assert everything() == before


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("runs.run", _far_vector, "1000000000"),
        ("runs.run", lambda run: run["spec"]["task"]["sources"][0].update(map=7), "names a map"),
        (
            "recordings.recording",
            _repack(lambda each: each["result"].update(score=1), gzip.compress),
            "score",
        ),
        ("arena.arena", lambda arena: arena["spec"].update(seeds=10**8), "an arena can have"),
        ("maps.mapset", lambda maps: maps["files"][0].update(text="#"), "map set 'One maze'"),
    ],
)
def test_nothing_unchecked_gets_near_a_kernel(altered, owner, table, change, cause):
    path = altered("project.btstudio", table, change, lambda row: row.get("method", "memetic") == "memetic")
    with pytest.raises(CommandError, match=cause):
        call_command("import", path)
    assert Project.objects.count() == 1


@pytest.mark.parametrize(
    "part", ["trees.treeversion", "runs.generation", "recordings.timeline", "studies.trial"]
)
def test_a_thing_without_its_parts_is_refused(pinned, owner, everything, part):
    heading, *rows, _ = gzip.decompress((pinned / "project.btstudio").read_bytes()).splitlines()
    kept = [row for row in rows if json.loads(row)[0] != part]
    before = everything()
    with pytest.raises(InputError, match="are missing or misnumbered"):
        imported(gzip.compress(b"\n".join([heading, *kept, b"%d" % len(kept)])), owner)
    assert everything() == before


def test_a_link_cannot_lead_to_the_installations_own_rows(furnished, altered, outsider):
    theirs = {"parent_id": Run.objects.first().pk, "created_by_id": outsider.pk, "project_id": furnished.pk}
    copy = imported(
        altered("run.btstudio", "runs.run", lambda run: run.update(theirs)).read_bytes(), outsider
    )
    assert (copy.project.name, copy.parent, copy.created_by, copy.map_set) == ("Elsewhere", None, None, None)
