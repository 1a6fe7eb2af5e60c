"""Fuzz each parser in turn, on Linux: NUMBA_BOUNDSCHECK=1 python -m tests.fuzz FOLDER [TARGET ...]"""

import argparse
import os
from pathlib import Path

import django
import numba
from django.db import connection

from bt_studio.core.database import ensure_database
from evolution import similarity
from simulation.games import game_names, load_game
from tests.fuzz.campaign import Campaign

_TURN_SECONDS = 150
_COUNTS = ("cpu_seconds", "inputs", "accepted", "failed")


def fuzz(campaigns, seconds):
    for name in game_names():  # Compiling must not count as an input's time.
        load_game(name).warm_up()
    similarity.warm_up()
    ensure_database()
    connection.close()  # A connection must not cross a fork.
    while True:
        behind = min(campaigns, key=lambda campaign: campaign.progress()["cpu_seconds"])
        done = behind.progress()["cpu_seconds"]
        if done >= seconds:
            return
        behind.take_turn(min(seconds - done, 5 + done, _TURN_SECONDS))  # Short at first, for early finds.


def report(campaigns):
    print(f"{'target':20}", *(f"{count:>11}" for count in _COUNTS), " finds")
    for name, campaign in campaigns.items():
        counts = (f"{campaign.progress()[count]:11,.0f}" for count in _COUNTS)
        print(f"{name:20}", *counts, "", *campaign.finds())


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the progress, the corpus and the finds")
    parser.add_argument("targets", nargs="*", help=f"all if none, or some of {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time a target; 0 only reports")
    options = parser.parse_args()
    campaigns = {name: Campaign(TARGETS[name], options.folder / name) for name in options.targets or TARGETS}
    if options.seconds:
        if not numba.config.BOUNDSCHECK:
            parser.error("set NUMBA_BOUNDSCHECK=1")
        fuzz(campaigns.values(), options.seconds)
    report(campaigns)
    raise SystemExit(any(campaign.finds() for campaign in campaigns.values()))


if __name__ == "__main__":
    main()
