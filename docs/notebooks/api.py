# %% [markdown]
# # Evolve a tree through the API
# With `bt-studio serve` running: `BT_STUDIO_TOKEN=$(bt-studio token) python api.py`

# %% Connect. The standard library is enough.
import json
import os
from pathlib import Path
from time import sleep
from urllib.request import Request, urlopen

studio = os.environ.get("BT_STUDIO_URL", "http://127.0.0.1:8000")
headers = {"Authorization": f"Bearer {os.environ['BT_STUDIO_TOKEN']}", "Content-Type": "application/json"}


def call(path: str, body: object = None) -> bytes:
    """A GET, or with a body a POST."""
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{studio}/api/{path}", data, headers)) as response:
        return response.read()


# %% Start a small run, and wait for it.
settings = {"population": 20, "generations": 3, "games": 4, "tick_limit": 300}
run = json.loads(call("runs/", {"game": "pacman", "method": "ebt-hc", "seed": 1, "settings": settings}))
while run["status"] in ("queued", "running"):
    sleep(1)
    run = json.loads(call(f"runs/{run['id']}/"))
print(f"{run['held_out']['best']['mean']:.0f} on unseen games")

# %% Keep the best tree.
last = json.loads(call(f"runs/{run['id']}/generations/{run['generations_done']}/"))
Path("best.bt").write_text(last["best"]["text"])

# %% List the five best Pac-Man runs so far.
for each in json.loads(call("runs/?game=pacman&status=finished&ordering=-score&page_size=5"))["results"]:
    print(each["id"], each["name"], each["score"])

# %% Take the learning curve as CSV, and the whole run as an archive.
Path("history.csv").write_bytes(call(f"runs/{run['id']}/generations/?format=csv"))
Path("run.btstudio").write_bytes(call(f"archives/runs/{run['id']}/"))
