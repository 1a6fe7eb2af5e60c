"""A program that speaks the protocol by itself, and misbehaves as told: python faulty.py FAULT FOLDER."""

import json
import os
import signal
import subprocess
import sys
import time

fault, folder = sys.argv[1:]


def say(**fields):
    print(json.dumps(fields), flush=True)


def misbehave():
    print("\x1b[31mlast words\x1b[0m", file=sys.stderr, flush=True)
    if fault == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if fault == "exit":
        sys.exit(3)
    if fault == "trace":
        sys.exit("\n".join(["Error: no ship", *(f"  at F{n}()" for n in range(200))] * 2))
    while fault in ("flood", "noise"):
        os.write(1 if fault == "flood" else 2, b"spam " * 100_000)
    lines = {"chatter": "Loading level 3", "refuse": '{"error": "no such level"}'}
    lines["debug"] = '{"debug": 1}'
    lines["nan"] = '{"seed": 13, "ticks": 1, "over": true, "scores": [null]}'
    lines["stray"] = '{"seed": 14, "ticks": 1, "over": true, "scores": [1]}'
    print(lines.get(fault, ""), flush=True)
    time.sleep(600)


children = [subprocess.Popen(["sleep", "600"], start_new_session=own) for own in (False, True)]
for pid in (os.getpid(), *(each.pid for each in children)):
    open(f"{folder}/{pid}.pid", "w").close()  # noqa: PTH123
if fault == "banner":
    print("Engine 1.0")
say(
    format="bt-studio-program",
    version=2 if fault == "newer" else 1,
    title="Faulty",
    leaves=[{"name": "wait" if fault == "taken" else "go", "kind": "action"}],
    trees=[{"name": "usual", "text": "fly" if fault == "tree" else "go"}],
)
for line in sys.stdin:
    asked = json.loads(line)
    for seed in asked["seeds"]:
        if seed == 13 or fault == "always":
            misbehave() if seed == 13 else sys.exit("out of order")
        say(seed=seed, ticks=1, over=True, scores=[("BT_STUDIO_HOME" in os.environ and -1) or 5])
