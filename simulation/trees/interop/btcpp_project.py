"""BehaviorTree.CPP files that include one another. An include is only ever looked up in the files given."""

import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress

from simulation.errors import InputError, quoted, reading
from simulation.trees.foreign import PREFIX
from simulation.trees.interop.btcpp_document import FILE, INCLUDE, kept_parts
from simulation.trees.interop.btcpp_reader import checked_root, tree_of
from simulation.trees.interop.elements import MAX_ELEMENTS, MAX_XML_LENGTH, Element, parse_xml
from simulation.trees.model import Tree

MAX_PROJECT_FILES = 200
_SUFFIXES = (".xml", ".btproj")
_GIVE_ALL = "give the files together, or their folder, or a zip of it"


def parse_btcpp(text: str) -> Tree:
    """Read the syntax of one file, keeping all that it says. `Vocabulary.check` says whether it can run."""
    whole = parse_xml(text)
    for include in _includes(whole):
        raise include.error(f"the included file {quoted(_written_path(include))} was not given; {_GIVE_ALL}")
    return tree_of({"": whole})


class Projects:
    """The projects among some files, which are given by their relative paths."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._documents: dict[str, Element | InputError] = {}
        self._characters = self._elements = 0

    def main_files(self) -> dict[str, list[str]]:
        """Each file that no other includes, with the files that it needs, itself first."""
        names = [name for name in self._files if name.casefold().endswith(_SUFFIXES)]
        if len(names) > MAX_PROJECT_FILES:
            raise InputError(f"there are {len(names):,} XML files; give at most {MAX_PROJECT_FILES}")
        needs = {name: self._needed(name) for name in names if self._may_have(name, _opening(name))}
        included = {name for needed in needs.values() for name in needed[1:]}
        mains: dict[str, list[str]] = {}
        # One file of a circle is a main file too, so that reading it tells of the fault.
        for name in sorted(needs, key=included.__contains__):
            if not any(name in needed for needed in mains.values()):
                mains[name] = needs[name]
        return mains

    def check_readable(self, name: str) -> None:
        checked_root(self._parsed(name))

    def tree(self, main: str) -> Tree:
        """The one tree of a main file and all that it includes."""
        paths: dict[str, str] = {}
        self._gather([main], main, paths)
        folder = posixpath.commonpath([posixpath.dirname(path) for path in paths.values()])
        with reading(main):
            return tree_of(
                {path.removeprefix(folder).lstrip("/"): self._parsed(n) for n, path in paths.items()}
            )

    def _gather(self, chain: list[str], path: str, paths: dict[str, str], lenient: bool = False) -> None:
        """Add the last file of `chain` and its includes to `paths`: where each stands in the project."""
        paths[chain[-1]] = path
        if lenient and not self._may_have(chain[-1], f"<{INCLUDE}"):
            return
        with suppress(*[InputError] * lenient):
            for include in _includes(self._parsed(chain[-1])):
                with suppress(*[InputError] * lenient):
                    name, place = self._found(include, path)
                    if name in chain:
                        circle = " → ".join([*chain[chain.index(name) :], name])
                        raise include.error(f"the files include one another in a circle: {circle}")
                    if name not in paths:
                        if len(paths) == MAX_PROJECT_FILES:
                            raise include.error(f"the project is over the limit of {MAX_PROJECT_FILES} files")
                        self._gather([*chain, name], place, paths, lenient)

    def _needed(self, name: str) -> list[str]:
        """As far as that can be told. A fault is for reading that project to tell of."""
        paths: dict[str, str] = {}
        self._gather([name], name, paths, lenient=True)
        self._check_size()
        return list(paths)

    def _may_have(self, name: str, pattern: str) -> bool:
        try:
            return bool(re.search(pattern, self._files[name]))
        except InputError as error:
            if not error.source:  # The files are at fault together.
                raise
            return True

    def _found(self, include: Element, including: str) -> tuple[str, str]:
        """The file that was given for an include, and where it stands in the project."""
        written, package = _written_path(include), include.attributes.get("ros_pkg")
        relative = written.replace("\\", "/")
        path = posixpath.normpath(posixpath.join(package or posixpath.dirname(including), relative))
        if re.match(r"/|\w+:|\.\.(/|$)", path) or re.match(r"\w+:", relative):
            cause = "is outside the files given; include it by a relative path, and give a folder with both"
            raise include.error(f"the included file {quoted(written)} {cause}")
        if not package and path in self._files:
            return path, path
        folded = {name: f"/{name}".casefold() for name in self._files}
        wanted = f"/{path}".casefold()
        # Windows takes any letter case. A package's files may have been given from above it or within it.
        like = [name for name, end in folded.items() if end == wanted or (package and end.endswith(wanted))]
        inner = [
            name for name, end in folded.items() if wanted.endswith(end) and (package or "/" not in name)
        ]
        if len(like or inner) != 1:
            raise include.error(f"the included file {quoted(written)} is missing; {_GIVE_ALL}")
        name = (like or inner)[0]
        return name, name if like or package else path  # Files that are chosen one by one lose their folders.

    def _parsed(self, name: str) -> Element:
        if name not in self._documents:
            self._characters += len(self._files[name])
            self._check_size()
            try:
                self._documents[name] = whole = parse_xml(self._files[name], name)
                self._elements += sum(1 for _ in whole.walk())
            except InputError as error:
                self._documents[name] = error
        self._check_size()
        if isinstance(found := self._documents[name], InputError):
            raise found
        return found

    def _check_size(self) -> None:
        if self._characters > MAX_XML_LENGTH or self._elements > MAX_ELEMENTS + len(self._documents):
            limits = f"{MAX_XML_LENGTH:,} characters or {MAX_ELEMENTS:,} elements"
            raise InputError(f"the XML is over the limit of {limits}")


def file_at_fault(tree: Tree, error: InputError) -> str:
    """The file of a project that has a node in the error's place, and with the name that it gives if any."""
    paths = {id(node): part.attributes.get("path", "") for node, part in kept_parts(tree) if part.tag == FILE}
    path, found = "", []
    for top in tree.tops():
        path = paths.get(id(top), path)
        nodes = (node for node in top.walk() if (node.line, node.column) == (error.line, error.column))
        found += [(node.name.removeprefix(PREFIX) in str(error), path) for node in nodes]
    return max(found, key=lambda each: each[0])[1] if found else ""


def _opening(name: str) -> str:
    """What tells a file of trees from other XML. A .btproj needs nothing."""
    return "" if name.casefold().endswith(".btproj") else r"<root\b"


def _includes(whole: Element) -> list[Element]:
    return [element for element in checked_root(whole).children if element.tag == INCLUDE]


def _written_path(include: Element) -> str:
    if not include.attributes.get("path", "").strip():
        raise include.error(f'<{INCLUDE}> needs a path="..."')
    return include.attributes["path"]
