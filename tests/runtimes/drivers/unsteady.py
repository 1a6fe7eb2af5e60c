"""Stands before a program, and gives it a new seed for every game: python unsteady.py COMMAND..."""

import json
import subprocess
import sys
from itertools import count

game = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
print(game.stdout.readline(), end="", flush=True)
others = count(100)
for line in sys.stdin:
    asked = json.loads(line)
    changed = asked | {"seeds": [next(others) for _ in asked["seeds"]]}
    print(json.dumps(changed, separators=(",", ":")), file=game.stdin, flush=True)
    for seed in asked["seeds"]:
        while '"figures"' in (answer := game.stdout.readline()):
            print(answer, end="")
        print(json.dumps(json.loads(answer) | {"seed": seed}), flush=True)
