"""A short, seeded pass over each parser, and proof that a campaign finds what it is for."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.fuzz.campaign import attempt
from tests.fuzz.mutation import WORD, Mutator
from tests.fuzz.targets import TARGETS

PLANTED = """
import os, signal, sys
from pathlib import Path
from tests.fuzz.campaign import MEMORY_BYTES, Campaign

def hang():
    while True: pass

FAULTS = {
    "error": lambda: [][0],
    "hang": hang,
    "memory": lambda: bytes(2 * MEMORY_BYTES),
    "signal": lambda: os.kill(os.getpid(), signal.SIGKILL),
}

class Target:
    samples = lambda: ["fine"]
    words = lambda: " ".join(FAULTS)
    read = str
    use = lambda text: text not in campaign.finds().values() and FAULTS.get(text, str)()

campaign = Campaign(Target, Path(sys.argv[1]), seconds_an_input=0.3)
while len(campaign.finds()) < len(FAULTS) and campaign.progress()["turns"] < 200:
    campaign.take_turn(0.05)
print(*sorted(f"{text}:{kind.partition('-')[0]}" for kind, text in campaign.finds().items()))
"""


@pytest.mark.parametrize("name", TARGETS)
def test_samples_are_accepted_and_their_mutants_do_no_harm(name, db):
    target = TARGETS[name]
    samples = sorted(target.samples(), key=len)
    assert attempt(target, samples[0])
    mutator = Mutator(Random(0), samples[:12], WORD.findall(target.words()))
    outcomes = Counter(attempt(target, mutator.next()[:30_000]) for _ in range(20))
    assert outcomes[False], "nothing was refused"


@pytest.mark.parametrize("name", ["tree_text", "expression", "btcpp_xml", "authors_text"])
def test_the_samples_of_trees_reach_a_game(name):
    target = TARGETS[name]
    assert target.use(target.read(target.samples()[0]))


def test_a_campaign_records_each_kind_of_fault_and_goes_on(tmp_path):
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"OPENBLAS_NUM_THREADS": "1"}}
    found = subprocess.check_output([sys.executable, "-c", PLANTED, tmp_path], text=True, **options)
    assert found.split() == ["error:IndexError", "hang:hang", "memory:MemoryError", "signal:SIGKILL"]
