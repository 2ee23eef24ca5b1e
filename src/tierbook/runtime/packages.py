"""Fetching a course's `packages`, and what they depend on, for the readers' Python."""

import json
import re
import tempfile
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from email import message_from_bytes
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tierbook.course.settings import Settings
from tierbook.runtime.archives import describe_archive, digest, hashed_name, zipped
from tierbook.runtime.headless import run_requests
from tierbook.runtime.site import SITE_PACKAGES, pack
from tierbook.runtime.target import MARKERS, PLATFORM, VERSION, pip

Package = tuple[Path, dict[str, Any]]  # an archive's file, and its entry in the manifest
WHEEL_DATA = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
UNUSED = re.compile(r"^[^/]+\.data/|\.(pyi|pyx|pxd|pyc)$|/$")
COMPILE_LIMIT = 1800  # seconds


class Unavailable(Exception):
    pass


@dataclass(frozen=True)
class Wheel:
    path: Path
    version: str
    requires: list[Requirement]


def fetch(settings: Settings, runtime: dict[str, Any]) -> tuple[list[Package], list[tuple[str, str]]]:
    """The packages, and the entries at fault. Only the first build with these entries needs the network."""
    cache = settings.cache / "packages"
    key = json.dumps([settings.packages, runtime["manifest"]["interpreter"], runtime["numpy"]])
    record = cache / f"{digest(key.encode())}.json"
    if packages := recall(record):
        return packages, []
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:

        def store(file: str, data: bytes) -> Path:
            Path(folder, file).write_bytes(data)
            return Path(folder, file).replace(cache / file)  # A killed build leaves no half of a file.

        resolver = Resolver(Path(folder), runtime["numpy"])
        problems = []
        for entry in settings.packages:
            try:
                resolver.add(entry)
            except Unavailable as error:
                problems.append((entry, str(error)))
        for name, wheel in sorted(resolver.wheels.items()):
            for file, data in repack(name, wheel.path, settings):
                packages.append((store(file, data), describe_archive(file, data, SITE_PACKAGES)))
        if not problems:
            store(record.name, json.dumps([archive for _, archive in packages]).encode())
    return packages, problems


def recall(record: Path) -> list[Package]:
    """What an earlier build fetched; nothing if any of it is missing or damaged."""
    try:
        packages = [
            (record.with_name(archive["file"]), archive) for archive in json.loads(record.read_bytes())
        ]
        return packages if all(digest(path.read_bytes()) in path.name for path, _ in packages) else []
    except (OSError, ValueError, KeyError, TypeError):
        return []


class Resolver:
    """Takes the newest wheel that fits all that has been asked of a package, with the browser's markers."""

    def __init__(self, folder: Path, numpy: str) -> None:
        self.wheels: dict[str, Wheel] = {}
        self._folder, self._numpy = folder, numpy
        self._asked: dict[str, SpecifierSet] = {}
        self._followed: set[tuple[Path, str]] = set()  # each wheel and extra whose needs are met

    def add(self, entry: str) -> None:
        try:
            queue = deque([(Requirement(entry), "")])
        except InvalidRequirement:
            message = f"'{entry}' does not name a package; write a name, such as sympy or sympy==1.14.0"
            raise Unavailable(message) from None
        while queue:
            requirement, needed_by = queue.popleft()
            wheel = self._wheel(requirement, f"'{requirement}'{needed_by}")
            for extra in ["", *sorted(requirement.extras)]:
                if wheel and (wheel.path, extra) not in self._followed:
                    self._followed.add((wheel.path, extra))
                    markers = {**MARKERS, "extra": extra}
                    needs = [
                        need for need in wheel.requires if not need.marker or need.marker.evaluate(markers)
                    ]
                    queue += [(need, f", which {requirement.name} needs,") for need in needs]

    def _wheel(self, requirement: Requirement, subject: str) -> Wheel | None:
        name = canonicalize_name(requirement.name)
        if requirement.url:
            raise Unavailable(f"{subject} is an address; give the name of a package on PyPI")
        if name == "numpy":
            if not requirement.specifier.contains(self._numpy):
                raise Unavailable(f"{subject} does not fit the readers' NumPy, which is {self._numpy}")
            return None
        asked = self._asked.get(name, SpecifierSet()) & requirement.specifier
        known = self.wheels.get(name)
        if not known or not asked.contains(known.version, prereleases=True):
            clash = f" that also fits '{name}{self._asked[name]}'" if known else ""
            self.wheels[name] = self._download(f"{name}{asked}", subject, clash)
        self._asked[name] = asked
        return self.wheels[name]

    def _download(self, requirement: str, subject: str, clash: str) -> Wheel:
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        finished = pip("download", "--retries", "1", "--dest", folder, requirement)
        if finished.returncode == 0:
            return read_wheel(next(folder.glob("*.whl")))
        if "No matching distribution" in finished.stderr and "Retrying" not in finished.stderr:
            raise Unavailable(
                f"{subject} has no wheel for the readers' Python{clash}; check its name and version, or "
                f"choose a package that is pure Python or has a wheel for Python {VERSION} on {PLATFORM}"
            )
        cause = finished.stderr.strip().partition("\n")[0]
        raise Unavailable(
            f"{subject} could not be fetched, and its first build needs the network; pip says: {cause}"
        )


def read_wheel(path: Path) -> Wheel:
    with ZipFile(path) as wheel:
        name = next(name for name in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        metadata = message_from_bytes(wheel.read(name))
    return Wheel(
        path, metadata["Version"], [Requirement(need) for need in metadata.get_all("Requires-Dist", [])]
    )


def repack(name: str, path: Path, settings: Settings) -> Iterator[tuple[str, bytes]]:
    """The wheel as two named archives: what an import reads, and the source, which few readers will need."""
    with ZipFile(path) as wheel:
        members = {WHEEL_DATA.sub("", member): member for member in wheel.namelist()}
        files = {to: wheel.read(member) for to, member in members.items() if not UNUSED.search(to)}
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    for stem, contents in [(name, files | bytecode(sources, settings)), (f"{name}-source", sources)]:
        data = zipped(contents)
        yield hashed_name(stem, data), data


def bytecode(sources: dict[str, bytes], settings: Settings) -> dict[str, bytes]:
    """Compiling a large package in the browser would use up a reader's time limit."""
    bare = replace(settings, modules=(), packages=(), reader_time_limit=COMPILE_LIMIT)
    encoded = {path: b64encode(data).decode() for path, data in sources.items() if "/tests/" not in path}
    request = {"action": "bytecode.compile_sources", "sources": encoded}
    [response] = run_requests(bare, pack(bare, {}, with_python=True), [request])
    return {path: b64decode(text) for path, text in response["compiled"].items()}
