"""Requests that succeed. The schema cannot say which ids, games and trees exist."""

import io
from typing import NamedTuple

from bt_studio.exports.archives import export_archive
from bt_studio.recordings.files import download_response, timeline_response
from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run
from simulation.games import load_game
from simulation.trees import to_json, to_text
from tests.guard_log import guard_log
from tests.schema.furnishing import EXAMPLE, PASSWORD

_THINGS = {
    "/api/archives/projects/": ["project"],
    "/api/archives/runs/": ["run", "mimic", "queued"],
    "/api/arena/": ["arena"],
    "/api/invitations/": ["invitation"],
    "/api/logs/": ["log"],
    "/api/maps/": ["maps"],
    "/api/members/": ["member"],
    "/api/mimic/": ["mimic"],
    "/api/projects/": ["project", "empty"],
    "/api/recordings/": ["recording", "example", "live"],
    "/api/rosters/": ["roster"],
    "/api/runs/": ["run", "paused", "queued", "mimic", "tuning"],
    "/api/studies/": ["study", "unplayed"],
    "/api/tokens/": ["token"],
    "/api/trees/": ["tree"],
    "/api/tune/": ["tuning"],
}


class Sample(NamedTuple):
    path: dict
    query: dict
    body: dict | None


class Samples:
    def __init__(self, ids):
        self._ids, self._queries = ids, _queries(ids)
        self._bodies = _starts(ids) | _edits(ids) | _uploads(ids)

    def of(self, operation):
        bodies = self._bodies.get(operation.path, [{"name": "Named"}]) if operation.body else [None]
        return [
            Sample(path, query, body)
            for path in self._paths(operation)
            for query in self._queries.get(operation.path, [{}])
            for body in bodies
        ]

    def _paths(self, operation):
        ids, names = self._ids, [each.name for each in operation.path_parameters]
        known = {"number": 1, "individual": 1, "name": "rts", "game": "pacman", "recording": ids["live"]}
        if "kind" in names:
            known |= {"kind": "recording", "number": ids["binned"]}
        things = _THINGS[operation.path.partition("{id}")[0]] if "id" in names else ["project"]
        return [{name: ids[thing] if name == "id" else known[name] for name in names} for thing in things]


def _queries(ids):
    origins = [{"run": ids["run"]}, {"recording": ids["recording"]}, {"tree_version": ids["version"]}]
    return {
        "/api/heat/": [each | {"games": 1} for each in [*origins, {"game": "planetwars", "tree": "hand"}]],
        "/api/arena/{id}/games/": [{}, {"player": 1, "opponent": 2, "result": "win"}],
        "/api/arena/{id}/games/{number}/heat/": [{"games": 1}],
        "/api/comparison/overview/": [{"runs": ",".join(str(ids[each]) for each in _THINGS["/api/runs/"])}],
        "/api/comparison/scores/": [{"runs": f"{ids['run']},{ids['tuning']}", "games": 30}],
        "/api/rosters/features/": [{"game": "rts"}],
        "/api/runs/": [{}, {"q": "run", "setting": "population >= 4", "ordering": "setting.games"}],
    }


def _starts(ids):
    pacman = {"game": "pacman", "settings": {"generations": 2}}
    duel = {"game": "planetwars", "opponent": "rage", "map_range": "1-2", "settings": {"generations": 2}}
    timeline = {"timeline": _timeline(ids).decode()}
    bots = [{"generation": 2, "individual": number} for number in (1, 2)]
    studies = [
        pacman | {"methods": ["gp", "ebt"], "vary": {"population": [10, 20]}},
        {"kind": "hybrid-constraints", "settings": {"trials": 2}},
    ]
    return {
        "/api/runs/": [
            pacman | {"method": "ebt-hc", "map_set": ids["maps"], "seed_trees": [ids["tree"]]},
            duel,
            {"game": "rts", "method": "gp", "settings": {}},
        ],
        "/api/runs/{id}/again/": [{"settings": {"generations": 3}}, {"generation": 1}],
        "/api/runs/{id}/extend/": [{"generations": 1}, {"minutes": 1}, {"max_games": 100}],
        "/api/arena/": [{"game": "planetwars", "players": ["dual", "rage"], "seeds": 1, "settings": {}}],
        "/api/rosters/": [duel | {"features": ["expansion", "ticks=0..200"]}],
        **{f"/api/rosters/{{id}}/{act}/": [{"bots": bots}] for act in ("save", "arena")},
        "/api/studies/": studies,
        "/api/studies/plan/": studies,
        "/api/tune/": [pacman | {"tree": "parameters", "limits": {}}],
        "/api/mimic/": [
            {"sources": [{"recording": ids["recording"]}], "settings": {}},
            {"sources": [{"recording": ids["example"], "side": 1}], "settings": {}, "limits": {}},
            {"sources": [timeline], "game": "rts", "opponent": "rush", "settings": {}},
        ],
        "/api/logs/{id}/learn/": [{"action": "action", "ignore": [], "rename": {}}],
        "/api/play/": [{"game": "pacman"}, {"game": "rts", "side": 2}],
        "/api/play/take-over/": [{"recording": ids["recording"], "tick": 5}, {"run": ids["run"], "tick": 5}],
        "/api/recordings/play/": [{"run": ids["run"]}, {"tree_version": ids["version"]}],
        "/api/recordings/examples/": [{"game": "rts", "name": EXAMPLE}],
    }


def _edits(ids):
    tree = _tree()
    forms = [{"tree": to_text(tree)}, {"tree": to_json(tree)}]
    analyses = [{"run": ids["run"], "seconds": 1}]
    return {
        "/api/account/me/": [{"username": "renamed"}],
        "/api/account/password/": [{"old_password": PASSWORD, "new_password": "quite another one"}],
        "/api/members/{id}/": [{"role": "editor"}],
        "/api/invitations/": [{"role": "viewer"}],
        "/api/invitations/accept/": [{"secret": ids["invitation_secret"]}],
        "/api/bin/empty/": [{"project": ids["project"]}],
        "/api/runs/{id}/": [{"name": "Named", "notes": "Noted", "tags": ["kept"]}],
        "/api/trees/": [each | {"game": "pacman", "name": "Named"} for each in forms],
        "/api/trees/{id}/versions/": forms,
        "/api/convert/": [{"text": to_text(tree), "to": "json", "game": "pacman"}],
        "/api/drafts/check/": [{"text": to_text(tree), "game": "pacman"}],
        "/api/drafts/try/": [{"game": "pacman", "tree": to_json(tree), "beside": to_text(tree)}],
        "/api/insights/simplify/": [each | {"game": "pacman"} for each in forms],
        "/api/insights/branches/": analyses,
        "/api/insights/front/": analyses,
        "/api/insights/watch/": [{"run": ids["run"], "name": "Watched"}],
    }


def _uploads(ids):
    archive, document = io.BytesIO(), Recording.objects.get(pk=ids["recording"]).document()
    export_archive(Run.objects.get(pk=ids["run"]), archive)
    maze = load_game("pacman").maps[0].text.encode()
    return {
        "/api/archives/": [{"file": archive.getvalue(), "project": ids["project"]}],
        "/api/drafts/main-files/": [{"file": [b"<root/>"]}],
        "/api/logs/": [{"file": guard_log(40).encode()}],
        "/api/maps/": [{"game": "pacman", "name": "Named", "files": [maze]}],
        "/api/mimic/read-timeline/": [{"game": "rts", "file": _timeline(ids)}],
        "/api/recordings/": [{"files": [download_response(document, "game").content]}],
        "/api/recordings/maps/": [{"files": [maze]}],
        "/api/trees/import/": [{"file": [to_text(_tree()).encode()]}],
    }


def _tree():
    game = load_game("pacman")
    return game.built_in_trees()[game.baseline]


def _timeline(ids):
    return timeline_response(Recording.objects.get(pk=ids["example"]), 1).content
