import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.maps.models import MapSet
from simulation.files import MAX_FILE_BYTES, MAX_MAP_FILES
from simulation.games import game_class

MAP = "R...\n...G\n"


def archive(files, compression=ZIP_DEFLATED):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", compression) as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return buffer.getvalue()


def upload(api, data):
    fields = {"game": "rts", "name": "Mine", "files": SimpleUploadedFile("maps.ZIP", data)}
    return api.post("/api/maps/", fields, format="multipart")


def test_a_download_can_be_uploaded(api):
    assert upload(api, api.get("/api/maps/built-in/rts/download/").getvalue()).status_code == 201
    assert tuple(MapSet.objects.get().maps) == game_class("rts").built_in_maps()


def test_a_zipped_folder_gives_its_maps_in_natural_order(api):
    files = {
        "my/": "",
        "my/m10.txt": MAP,
        "my/m9.txt": MAP,
        "my/README.md": "?",
        "__MACOSX/my/._m9.txt": b"\xff",
    }
    assert upload(api, archive(files)).json()["files"] == ["m9.txt", "m10.txt"]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: archive({"a.txt": MAP})[:-30], "maps.ZIP: the zip archive is damaged"),
        (lambda: archive({}), "hold no maps"),
        (lambda: archive({"a.txt": MAP}, ZIP_BZIP2), "usual compression"),
        (lambda: archive({"one/a.txt": MAP, "two/a.txt": MAP}), "2 files are called 'a.txt'"),
        (lambda: archive({"a.txt": " " * (MAX_FILE_BYTES + 1)}), "a.txt: the file is over the limit"),
        (lambda: archive({f"{n}.txt": " " * 2**20 for n in range(9)}), "up to 8 MB"),
        (lambda: archive({f"{n}.txt": MAP for n in range(MAX_MAP_FILES + 1)}), "up to 200 files"),
    ],
    ids=["cut", "empty", "method", "names", "file", "bytes", "count"],
)
def test_a_bad_archive_is_refused_with_its_cause(api, make, said):
    [[message]] = upload(api, make()).json().values()
    assert said in message
    assert not MapSet.objects.exists()


def test_what_windows_adds_to_a_folder_is_no_map(api):
    files = {
        "10-a.txt": MAP.encode("utf-16"),
        "2-a.txt": MAP,
        "desktop.ini": "[.Shell]",
        "Thumbs.db": b"\x81",
    }
    assert upload(api, archive(files)).json()["files"] == ["2-a.txt", "10-a.txt"]


def test_a_row_that_would_be_lost_as_a_comment_is_refused(api):
    assert "a.txt, line 3: unknown mark '#'" in upload(api, archive({"a.txt": MAP + "#...\n"})).text
