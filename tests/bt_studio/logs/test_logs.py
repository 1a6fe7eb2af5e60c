import gzip
import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from bt_studio.exports.archives import Archive, export_archive
from bt_studio.logs import services, tasks
from bt_studio.logs.models import Log
from bt_studio.trees.models import TreeVersion
from simulation.trees.interop import FORMS
from tests.guard_log import guard_log
from tests.working import advance_next

TEXT = guard_log(200)


@pytest.fixture
def upload(api, project):
    def upload(text=TEXT, **fields):
        file = SimpleUploadedFile("night shift.csv", text.encode())
        return api.post("/api/logs/", {"file": file, **fields}, format="multipart")

    return upload


def finished(api, pk):
    assert advance_next(Log)
    return api.get(f"/api/logs/{pk}/").json()


def test_a_log_is_previewed_then_learnt_by_a_worker_and_again_as_the_next_version(api, upload, monkeypatch):
    monkeypatch.setattr(services, "_PART_BYTES", 1_000)
    draft = upload().json()
    assert (draft["name"], draft["status"], draft["similarity"]) == ("night shift", "draft", None)
    assert [each["kind"] for each in draft["preview"]["columns"]] == ["int", "int", "int", "real", "category"]
    assert not advance_next(Log)
    url = f"/api/logs/{draft['id']}/"
    assert "did you mean 'action'" in api.post(f"{url}learn/", {"action": "acton"}).json()["action"][0]
    api.post(f"{url}learn/", {"action": "5", "rename": {"guard_distance": "near"}}, format="json")
    first = finished(api, draft["id"])
    assert first["similarity"] == first["result"]["similarity"] > 0.85
    assert len(api.get(f"{url}rows/").json()["rows"]) == 50
    tree = api.get(f"/api/trees/{first['tree']}/").json()
    assert (tree["name"], tree["latest"]["text"]) == ("night shift", first["result"]["tree"])
    assert "near <= 3" in tree["latest"]["text"]
    for form in FORMS:
        assert api.post("/api/convert/", {"text": tree["latest"]["text"], "to": form}).status_code == 200, (
            form
        )
    slip = {"text": tree["latest"]["text"].replace("near <=", "naer <=")}
    assert "unknown key 'naer'" in api.post("/api/drafts/check/", slip).json()["problem"]["cause"]
    api.post(f"{url}learn/", {"action": "action", "ignore": ["guard_distance"]}, format="json")
    assert api.get(f"{url}rows/").status_code == 404
    second = finished(api, draft["id"])
    assert (second["tree"], TreeVersion.objects.get(pk=second["version"]).number) == (first["tree"], 2)
    assert second["similarity"] < 0.7


def test_bad_files_and_choices_are_refused_and_a_late_fault_can_be_ignored(api, upload):
    assert "night shift.csv: this is not a log" in upload("Hello").text
    assert "unknown column" in upload(action="nothing").text
    assert upload(ignore=["wind"]).json() == {"action": ["is missing"]}
    assert not Log.objects.exists()
    pk = upload(TEXT + "7,1,1,NaN,hide", action="action").json()["id"]
    assert finished(api, pk)["error"].startswith("line 202, wind: should be a number, not 'NaN'")
    api.post(f"/api/logs/{pk}/learn/", {"action": "action", "ignore": ["wind"]}, format="json")
    assert finished(api, pk)["status"] == "finished"


def test_deleting_a_log_while_it_is_learnt_keeps_no_tree(api, upload, monkeypatch):
    pk, learn = upload(action="action").json()["id"], tasks.learn
    monkeypatch.setattr(tasks, "learn", lambda *given: (learn(*given), api.delete(f"/api/logs/{pk}/"))[0])
    assert advance_next(Log)
    assert (Log.with_binned.get().status, TreeVersion.objects.count()) == ("draft", 0)


def test_a_log_travels_with_its_file_result_and_tree(api, upload, project, owner):
    before = finished(api, upload(action="action").json()["id"])
    upload(action="loot")
    export_archive(project, file := io.BytesIO())
    waiting, copy = Archive(file).import_for(owner).root.logs.all()
    after = api.get(f"/api/logs/{copy.pk}/").json()
    assert (after["result"], waiting.status) == (before["result"], "draft")
    assert copy.version.named_tree.project == copy.project != project
    assert api.get(f"/api/logs/{copy.pk}/rows/").json() == api.get(f"/api/logs/{before['id']}/rows/").json()
    with services.stored_file(copy) as stored:
        stored.seek(0)
        assert gzip.decompress(stored.read()).decode() == TEXT


def test_the_command_keeps_its_work_where_the_pages_do(transactional_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.txt.gz").write_bytes(gzip.compress(TEXT.partition("\n")[2].replace(",", " ").encode()))
    line = ["mimic", "log.txt.gz", "--action", "5", "--episode", "1", "--rename", "2=near", "--ignore", "4"]
    result = json.loads(call_command(*line, "--out", "tree.bt", "--json"))
    log = Log.objects.get(pk=result["log"])
    assert Path("tree.bt").read_text() == result["tree"] == log.version.text
    assert (result["tree_size"], result["page"], log.name) == (
        log.version.size,
        log.get_absolute_url(),
        "log",
    )
    assert result["similarity"] > 0.85 > max(result["baselines"].values())
    assert "The tree beats both baselines." in call_command(*line)
    assert json.loads(call_command(*line, "--set", "rules=1", "--json"))["rules"] == 2
    for more, message in (("--ghost=Echo", "not for a log"), ("--set=games=3", "unknown setting")):
        with pytest.raises(CommandError, match=message):
            call_command(*line, more)
