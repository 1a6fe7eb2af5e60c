"""Every page, endpoint and socket, and who may use it. The access and accessibility tests walk this table.

A new route needs a line here. A name in braces is the id or secret of something in `tests/world.py`.
"""

from typing import NamedTuple

OWNERS = {"owner"}
WRITERS = OWNERS | {"editor"}
MEMBERS = WRITERS | {"viewer"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}
NOT_VIEWERS = WRITERS | {"outsider"}
"""For what adds to the project that one works in, which for the outsider is their own."""


class Route(NamedTuple):
    methods: str
    path: str
    who: set[str]
    body: dict | None = None
    """Whatever names the project. It may be incomplete: a complaint about another field counts as let in."""
    lists: bool = False
    """It shows the project's things to members. No answer may ever show them to anyone else."""
    ready: str = ""
    """A selector for what a page's script draws last."""


def get(path, who=MEMBERS, **more):
    return Route("GET", path, who, **more)


def listing(path):
    return get(path, SIGNED_IN, lists=True)


def post(path, who=WRITERS, **body):
    return Route("POST", path, who, body)


def create(path):
    return post(path, project="{project}")


_REPLAY = ".replay[data-tick]"
PAGES = [
    get("/sign-in/", ANYONE),
    get("/join/{invitation_secret}/", ANYONE),
    get("/password/{reset}/", ANYONE),
    get("/account/", SIGNED_IN),
    listing("/projects/"),
    get("/projects/{project}/"),
    listing("/"),
    get("/runs/new/", NOT_VIEWERS),
    get("/runs/{run}/", ready="#best .tree-node"),
    get("/runs/{run}/again/", WRITERS),
    get("/rosters/new/", NOT_VIEWERS),
    get("/runs/{roster}/", ready="#cells button"),
    get("/runs/{run}/watch/", ready=_REPLAY),
    get("/compare/?runs={run},{tuning}", ready="#scores:not([aria-busy=true])"),
    listing("/bin/"),
    listing("/studies/"),
    get("/studies/new/", NOT_VIEWERS),
    get("/studies/{study}/", ready="#report table"),
    listing("/trees/"),
    get("/trees/new/", SIGNED_IN, ready=".cm-line"),
    get("/trees/{tree}/", ready=".cm-line"),
    get("/maps/", SIGNED_IN, lists=True, ready=".map-set:not(:has(.map-status))"),
    listing("/recordings/"),
    get("/recordings/{recording}/", ready=_REPLAY),
    get("/watch/?tree_version={version}", ready=_REPLAY),
    listing("/mimic/"),
    get("/mimic/new/?recording={recording}", WRITERS),
    get("/mimic/{mimic}/", ready="#history[data-settled]"),
    get("/mimic/{mimic}/moment/?source=1&tick=5", ready=_REPLAY),
    get("/tune/new/?project={project}", WRITERS),
    get("/tune/{tuning}/", ready="#history[data-settled]"),
    listing("/logs/"),
    get("/logs/{log}/", ready="#rows:not([aria-busy])"),
    listing("/play/"),
    get("/play/{live}/", ready=".play[data-tick]"),
    listing("/arena/"),
    get("/arena/new/", NOT_VIEWERS),
    get("/arena/{arena}/"),
    get("/arena/{arena}/games/"),
    get("/arena/{arena}/games/1/", ready=_REPLAY),
    get("/status/", SIGNED_IN),
    get("/import/", SIGNED_IN),
    get("/api/docs/", SIGNED_IN, ready=".opblock-tag"),
]

_GENERATION = "/api/runs/{run}/generations/1/"
ENDPOINTS = [
    post("/sign-in/", ANYONE),
    Route("GET POST", "/sign-in/{link}/", ANYONE),
    post("/join/{invitation_secret}/", ANYONE),
    post("/password/{reset}/", ANYONE),
    post("/sign-out/", SIGNED_IN),
    post("/account/", SIGNED_IN),
    listing("/runs/"),
    Route("POST PUT PATCH DELETE", "/runs/", SIGNED_IN),  # It only redirects.
    post("/runs/new/", NOT_VIEWERS),
    post("/runs/{run}/again/"),
    post("/rosters/new/", NOT_VIEWERS),
    get("/runs/{run}/watch/download/"),
    get("/watch/download/?tree_version={version}"),
    get("/health/live/", ANYONE),
    get("/health/ready/", ANYONE),
    get("/api/status/", SIGNED_IN),
    get("/api/status/requests/", SIGNED_IN),
    get("/api/", SIGNED_IN),
    get("/api/schema/", ANYONE),
    get("/api/games/", SIGNED_IN),
    get("/api/games/pacman/", SIGNED_IN),
    listing("/api/projects/"),
    post("/api/projects/", SIGNED_IN),
    get("/api/projects/{project}/"),
    Route("PUT PATCH DELETE", "/api/projects/{project}/", OWNERS),
    get("/api/members/", SIGNED_IN),
    get("/api/members/{member}/"),
    Route("PUT PATCH DELETE", "/api/members/{member}/", OWNERS),
    get("/api/invitations/", SIGNED_IN),
    post("/api/invitations/", OWNERS, project="{project}", role="viewer"),
    post("/api/invitations/accept/", SIGNED_IN),
    Route("DELETE", "/api/invitations/{invitation}/", OWNERS),
    Route("GET POST", "/api/tokens/", SIGNED_IN),
    Route("DELETE", "/api/tokens/{token}/", OWNERS),
    Route("GET PATCH", "/api/account/me/", SIGNED_IN),
    post("/api/account/password/", SIGNED_IN),
    post("/api/drafts/check/", SIGNED_IN),
    post("/api/drafts/main-files/", SIGNED_IN),
    post("/api/drafts/try/", SIGNED_IN),
    post("/api/convert/", SIGNED_IN),
    listing("/api/trees/"),
    create("/api/trees/"),
    create("/api/trees/import/"),
    get("/api/trees/{tree}/"),
    Route("PATCH DELETE", "/api/trees/{tree}/", WRITERS),
    get("/api/trees/{tree}/diff/?from=1&to=1"),
    get("/api/trees/{tree}/versions/"),
    post("/api/trees/{tree}/versions/"),
    get("/api/trees/{tree}/versions/1/"),
    listing("/api/maps/"),
    create("/api/maps/"),
    get("/api/maps/built-in/pacman/download/", SIGNED_IN),
    get("/api/maps/built-in/pacman/scene/", SIGNED_IN),
    get("/api/maps/{maps}/"),
    Route("DELETE", "/api/maps/{maps}/", WRITERS),
    get("/api/maps/{maps}/download/"),
    get("/api/maps/{maps}/scene/"),
    listing("/api/recordings/"),
    create("/api/recordings/"),
    create("/api/recordings/maps/"),
    get("/api/recordings/examples/", SIGNED_IN),
    create("/api/recordings/examples/"),
    post("/api/recordings/play/", run="{run}"),
    get("/api/recordings/{recording}/"),
    Route("PUT PATCH DELETE", "/api/recordings/{recording}/", WRITERS),
    get("/api/recordings/{recording}/download/"),
    get("/api/recordings/{recording}/timelines/"),
    get("/api/heat/?run={run}&games=1"),
    get("/api/heat/?recording={recording}&games=1"),
    get("/api/heat/?tree_version={version}&games=1"),
    listing("/api/runs/"),
    create("/api/runs/"),
    get("/api/runs/{run}/"),
    Route("PATCH DELETE", "/api/runs/{run}/", WRITERS),
    *(
        post(f"/api/runs/{{run}}/{act}/")
        for act in ("again", "cancel", "extend", "finish", "pause", "resume")
    ),
    get("/api/runs/{run}/generations/"),
    *(get(_GENERATION + rest) for rest in ("", "individuals/", "individuals/1/", "individuals/1/ancestry/")),
    get("/api/runs/{run}/subtrees/"),
    listing("/api/rosters/"),
    create("/api/rosters/"),
    get("/api/rosters/features/?game=rts", SIGNED_IN),
    *(get("/api/rosters/{roster}/" + rest) for rest in ("", "map/", "choose/")),
    *(post("/api/rosters/{roster}/" + act) for act in ("save/", "arena/")),
    listing("/api/studies/"),
    create("/api/studies/"),
    create("/api/studies/plan/"),
    Route("PATCH DELETE", "/api/studies/{study}/", WRITERS),
    *(get("/api/studies/{study}/" + rest) for rest in ("", "results/", "trials/")),
    *(post("/api/studies/{study}/" + act) for act in ("pause/", "resume/", "retry/")),
    listing("/api/mimic/"),
    create("/api/mimic/"),
    post("/api/mimic/read-timeline/", SIGNED_IN),
    *(get("/api/mimic/{mimic}/" + rest) for rest in ("", "bot/", "comparison/", "landscape/", "report/")),
    listing("/api/tune/"),
    create("/api/tune/"),
    *(get("/api/tune/{tuning}/" + rest) for rest in ("", "bot/", "landscape/")),
    listing("/api/logs/"),
    create("/api/logs/"),
    *(get("/api/logs/{log}/" + rest) for rest in ("", "rows/")),
    Route("PATCH DELETE", "/api/logs/{log}/", WRITERS),
    post("/api/logs/{log}/learn/"),
    listing("/api/play/"),
    create("/api/play/"),
    post("/api/play/take-over/", recording="{recording}", tick=0),
    get("/api/play/{live}/"),
    listing("/api/arena/"),
    create("/api/arena/"),
    Route("PATCH DELETE", "/api/arena/{arena}/", WRITERS),
    *(
        get("/api/arena/{arena}/" + rest)
        for rest in ("", "games/", "games/1/download/", "games/1/heat/?games=1")
    ),
    post("/api/arena/{arena}/games/1/save/"),
    get("/api/leagues/{run}/"),
    get("/api/ladders/{run}/"),
    post("/api/ladders/{run}/save/"),
    post("/api/ladders/{run}/arena/"),
    get("/api/weaknesses/{run}/"),
    post("/api/weaknesses/", run="{run}"),
    post("/api/insights/simplify/", SIGNED_IN),
    post("/api/insights/branches/", MEMBERS, run="{run}", game="pacman"),
    post("/api/insights/front/", MEMBERS, run="{run}", game="pacman"),
    post("/api/insights/watch/", run="{run}", name="Watched"),
    listing("/api/bin/"),
    create("/api/bin/empty/"),
    Route("DELETE", "/api/bin/recording/{binned}/", WRITERS),
    post("/api/bin/recording/{binned}/restore/"),
    get("/api/comparison/overview/?runs={run},{tuning}"),
    get("/api/comparison/scores/?runs={run}&games=30"),
    create("/api/archives/"),
    get("/api/archives/projects/{project}/"),
    get("/api/archives/runs/{run}/"),
]

SOCKETS = [
    get("/ws/runs/{run}/"),
    get("/ws/runs/{run}/watch/"),
    get("/ws/recordings/{recording}/"),
    get("/ws/projects/{project}/watch/?tree_version={version}"),
    get("/ws/mimic/{mimic}/source/"),
    get("/ws/mimic/{mimic}/bot/"),
    get("/ws/mimic/{mimic}/moment/"),
    get("/ws/play/{live}/"),
    get("/ws/arena/{arena}/?game=1"),
]
