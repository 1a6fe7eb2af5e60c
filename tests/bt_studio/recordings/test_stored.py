from bt_studio.recordings.models import Recording, Timeline
from simulation.replay import Replay


def test_the_timeline_follows_the_frames(api, recording, document):
    [timeline] = api.get(f"/api/recordings/{recording.pk}/timelines/").json()
    every, column = timeline["ticks_per_snapshot"], timeline["features"].index("score")
    frames = Replay(document).frames(0, 501)[every::every]
    assert [row[column] for row in timeline["snapshots"]] == [frame["score"] for frame in frames]
    assert frames[-1]["score"] > 0


def test_only_the_name_can_be_changed(api, recording):
    changed = api.patch(f"/api/recordings/{recording.pk}/", {"name": 'A "b"\r\n/c', "score": 1}).json()
    assert (changed["name"], changed["score"]) == ('A "b"\r\n/c', recording.score)
    download = api.get(f"/api/recordings/{recording.pk}/download/")
    assert download["Content-Disposition"] == 'attachment; filename="a-b-c.json"'


def test_deleting_for_good_takes_the_timelines_too(api, recording):
    assert api.delete(f"/api/recordings/{recording.pk}/").status_code == 204
    assert not Recording.objects.exists()
    assert api.post("/api/bin/empty/", {"project": recording.project_id}).status_code < 300
    assert not Timeline.objects.exists()


def test_lists_show_each_user_their_share(api_as, client, owner, viewer, outsider, recording):
    assert client.get("/recordings/").status_code == 302
    for user, sees, deletes in [(owner, True, True), (viewer, True, False), (outsider, False, False)]:
        client.force_login(user)
        page = client.get("/recordings/").text
        assert ("A &lt;short&gt; game" in page, "data-delete" in page) == (sees, deletes)
        assert api_as(user).get("/api/recordings/").json()["count"] == sees
