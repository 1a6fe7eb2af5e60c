"""What an installed studio needs is in the wheel, or is named by it. check.py tries real installs."""

import ast
import re
import sys
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PACKAGES = ("bt_studio", "evolution", "simulation")
FOLDERS = {name: name for name in PACKAGES} | {"frontend/templates": "bt_studio/templates"}
# Exported trees carry this file's source, and import the library themselves.
ONLY_EXPORTED = {"simulation/trees/interop/py_trees_parts.py"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BT_STUDIO_SKIP_BUNDLE", "1")  # The tests' own bundle is packed.
        (path,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("wheel")))
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_holds_every_source_map_tree_template_and_bundled_file(wheel):
    needed = {
        f"{packed}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, packed in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in wheel if ".dist-info/" not in name} == needed


def test_it_holds_every_file_that_a_template_loads(wheel):
    templates = b"".join(data for name, data in wheel.items() if name.endswith(".html")).decode()
    loaded = set(re.findall(r"{% static ['\"](.+?)['\"]", templates))
    assert loaded
    assert {f"bt_studio/static/{name}" for name in loaded} - set(wheel) == set()


def test_it_brings_every_library_that_it_imports(wheel):
    (metadata,) = (data.decode() for name, data in wheel.items() if name.endswith("/METADATA"))
    extras = {"", *re.findall(r"Provides-Extra: (.+)", metadata)} - {"dev", "schema"}
    brought = installed_by(re.findall(r"Requires-Dist: (.+)", metadata), extras)
    providers = packages_distributions()
    sources = (data for name, data in wheel.items() if name.endswith(".py") and name not in ONLY_EXPORTED)
    foreign = {name for source in sources for name in imports(source)} - {*PACKAGES, *sys.stdlib_module_names}
    assert "numba" in foreign
    assert [name for name in foreign if brought.isdisjoint(map(canonicalize_name, providers[name]))] == []


def installed_by(lines, extras):
    names = set()
    for each in map(Requirement, lines):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in extras):
            names.add(canonicalize_name(each.name))
            names |= installed_by(requires(each.name) or [], {"", *each.extras})
    return names


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]
