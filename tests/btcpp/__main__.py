"""Runs exported trees in an installed BehaviorTree.CPP, and compares every tick with the kernel's."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from tests.btcpp.cases import header_of, other_cases, random_cases

_DRIVER = Path(__file__).with_name("driver.cpp")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.btcpp", description=__doc__)
    parser.add_argument("installed", type=Path, help="the folder with the library's include/ and lib/")
    parser.add_argument("--trees", type=int, default=1_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    cases = [*random_cases(range(options.first_seed, options.first_seed + options.trees)), *other_cases()]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        driver = compiled(options.installed.resolve(), folder, [case.xml for case in cases])
        lines = "".join(case.line(folder, f"case{number}") + "\n" for number, case in enumerate(cases))
        ran = subprocess.run([driver], input=lines.encode(), cwd=folder, stdout=subprocess.PIPE, check=True)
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
    sys.exit(any(faults))


def compiled(installed, folder, exports):
    """One program for all trees."""
    headers = [header for header in map(header_of, exports) if header]
    (folder / "first.hpp").write_text(headers[0])
    (folder / "second.hpp").write_text(headers[-1])
    libraries = [f"{flag}{each}" for each in installed.glob("lib*") for flag in ("-L", "-Wl,-rpath,")]
    options = ["-std=c++17", "-Wall", "-Wextra", "-I", folder, "-isystem", installed / "include"]
    command = [os.environ.get("CXX", "g++"), *options, _DRIVER, *libraries, "-lbehaviortree_cpp", "-pthread"]
    subprocess.run([*command, "-o", folder / "driver"], check=True)
    return folder / "driver"


main()
