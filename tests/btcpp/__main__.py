"""Runs exported trees in an installed BehaviorTree.CPP, and compares every tick with the kernel's.

It then times the benchmarks' tree there and in our C++ runtime.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from bt_studio.commands.benchmarks import trees as timed
from simulation.trees import parse_text
from simulation.trees.interop import export
from simulation.trees.interop.runtimes.languages import LANGUAGES
from tests.btcpp.cases import header_of, other_cases, random_cases


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.btcpp", description=__doc__)
    parser.add_argument("installed", type=Path, help="the folder with the library's include/ and lib/")
    parser.add_argument("--trees", type=int, default=1_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    cases = [*random_cases(range(options.first_seed, options.first_seed + options.trees)), *other_cases()]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        headers = [header for case in cases if (header := header_of(case.xml))]
        (folder / "first.hpp").write_text(headers[0])
        (folder / "second.hpp").write_text(headers[-1])
        driver = compiled("driver", options.installed, folder)
        lines = "".join(case.line(folder, f"case{number}") + "\n" for number, case in enumerate(cases))
        ran = subprocess.run([driver], input=lines.encode(), cwd=folder, stdout=subprocess.PIPE, check=True)
        speeds = race(options.installed, folder)
    faults = [
        case.fault(line)
        for case, line in zip(cases, ran.stdout.decode(errors="replace").split("\n")[:-1], strict=True)
    ]
    for fault in filter(None, faults):
        print(fault)
    tags = Counter(tag for case in cases for tag in {each.tag for each in ElementTree.XML(case.xml).iter()})
    print("Trees with each element:", ", ".join(f"{tag} {n}" for tag, n in sorted(tags.items()) if n > 20))
    for group, count in Counter(case.group for case in cases).items():
        passed = sum(case.group == group and not fault for case, fault in zip(cases, faults, strict=True))
        print(f"{group}: {passed} of {count}")
    print(speeds)
    sys.exit(any(faults))


def race(installed, folder):
    tree, runtime = parse_text(timed.TREE), LANGUAGES["cpp"]
    (folder / runtime.runtime).write_text(runtime.source())
    for form in ("runtime", "btcpp"):
        (folder / form).write_text(export(tree, form, timed.VOCABULARY))
    np.savetxt(folder / "script", timed.scripted_statuses(), "%d")
    leaves = [leaf.name for leaf in timed.VOCABULARY.leaves]
    command = [compiled("race", installed, folder, "-O2"), "runtime", folder / "btcpp", "script", *leaves]
    ours, our_digest, theirs, their_digest = subprocess.check_output(command, cwd=folder).split()
    assert our_digest == their_digest, "the two did not play alike"
    ours, theirs = float(ours), float(theirs)
    return (
        f"A tick of {tree.size} nodes: {ours:.0f} ns, and {theirs:,.0f} ns there ({theirs / ours:.0f} times)"
    )


def compiled(name, installed, folder, *flags):
    installed, source = installed.resolve(), Path(__file__).with_name(f"{name}.cpp")
    libraries = [f"{flag}{each}" for each in installed.glob("lib*") for flag in ("-L", "-Wl,-rpath,")]
    options = ["-std=c++17", "-Wall", "-Wextra", *flags, "-I", folder, "-isystem", installed / "include"]
    command = [os.environ.get("CXX", "g++"), *options, source, *libraries, "-lbehaviortree_cpp", "-pthread"]
    subprocess.run([*command, "-o", folder / name], check=True)
    return folder / name


main()
