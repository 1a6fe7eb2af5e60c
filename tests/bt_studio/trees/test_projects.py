"""BehaviorTree.CPP projects, through the command and the API."""

import io
from base64 import b64decode
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from simulation.files.bundles import zipped
from tests.simulation.trees.interop.test_btcpp_projects import PALETTE, file

FILES = {
    "bot.btproj": file("main.xml", "parts/eat.xml"),
    "main.xml": file(tree="Main", body='<SubTree ID="Eat"/>'),
    "parts/eat.xml": file(tree="Eat", body="\n<MoveToEatAnyPill/>"),
}


def upload(api, files, to="trees/import", **more):
    data = {
        "file": [SimpleUploadedFile(path.rpartition("/")[2], each) for path, each in files.items()],
        "path": list(files),
    }
    return api.post(f"/api/{to}/", data | more, format="multipart")


def encoded(files):
    return {path: text.encode() for path, text in files.items()}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot" / "parts").mkdir(parents=True)
    for path, text in FILES.items():
        (tmp_path / "bot" / path).write_text(text)
    return tmp_path / "bot"


@pytest.mark.parametrize("files", [encoded(FILES), {"bot.zip": zipped(FILES.items())}], ids=["files", "zip"])
def test_a_project_is_one_tree_that_runs_and_leaves_as_its_files(api, files):
    assert upload(api, files, "drafts/main-files").json() == [{"main": "bot.btproj", "files": list(FILES)}]
    tree = upload(api, files).json()
    assert (tree["name"], tree["game"], tree["latest"]["problem"]) == ("bot", "pacman", None)
    asked = {"text": tree["latest"]["text"], "to": "btcpp_project", "game": "pacman"}
    archive = ZipFile(io.BytesIO(b64decode(api.post("/api/convert/", asked).json()["zip"])))
    assert archive.namelist() == list(FILES)
    assert b"<MoveToEatAnyPill/>" in archive.read("parts/eat.xml")


def test_the_server_reads_no_path_for_an_include(api, folder, monkeypatch, project):
    monkeypatch.chdir(folder)
    for path, cause in (("main.xml", "is missing"), (folder / "main.xml", "is outside")):
        refused = upload(api, encoded({"a.xml": file(path)}))
        assert refused.status_code == 400
        assert cause in refused.text
        assert "was not given" in api.post("/api/convert/", {"text": file(path), "to": "text"}).text
    assert not project.trees.filter(name="a").exists()


def test_one_of_several_main_files_is_named(api):
    files = encoded(FILES | {"nodes.xml": PALETTE})
    assert "2 main files" in upload(api, files).text
    assert upload(api, files, main="nodes.xml").json()["name"] == "nodes"
    assert "4 files, but 1 paths" in upload(api, files, path=["a"]).text


@pytest.mark.parametrize("game", ["", "pacman"])
def test_the_editor_is_offered_nodes_that_are_only_declared(api, game):
    draft = api.post("/api/drafts/check/", {"text": PALETTE, "game": game}).json()
    assert [kind["name"] for kind in draft["foreign_kinds"]] == ["btcpp.Wait", "Rate"]


def test_the_command_takes_a_main_file_a_folder_a_zip_or_all_the_files(folder, tmp_path):
    call_command("convert", folder, "--to", "btcpp_project", "--out", tmp_path / "bot.zip")
    ways = [[folder / "bot.btproj"], [folder], [tmp_path / "bot.zip"], [folder / path for path in FILES]]
    (text,) = {call_command("convert", *paths, "--to", "text") for paths in ways}
    assert "subtree(name=Eat)\n  MoveToEatAnyPill" in text
    assert call_command("convert", folder, "--main", "eat.xml", "--to", "text").endswith("MoveToEatAnyPill\n")


def test_the_command_names_the_file_at_fault(folder):
    with pytest.raises(CommandError, match=r"^parts/eat\.xml, line 2, .*unknown node"):
        call_command("convert", folder, "--to", "text", "--game", "rts")
    with pytest.raises(CommandError, match=r"'parts/eat\.xml' is missing"):
        call_command("convert", folder / "bot.btproj", folder / "main.xml", "--to", "text")
    (folder / "parts" / "up.xml").write_text(file("../main.xml"))
    with pytest.raises(CommandError, match=r"'\.\./main\.xml' is outside"):
        call_command("convert", folder / "parts" / "up.xml", "--to", "text")
