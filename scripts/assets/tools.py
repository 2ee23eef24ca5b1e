"""Where things are, Deno, and a cache of slow steps that every checkout shares."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from deno import find_deno_bin
from platformdirs import user_cache_path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
SOURCE = ROOT / "src/tierbook"
ASSETS = SOURCE / "assets"


def deno(*arguments: str | Path) -> None:
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    subprocess.run([find_deno_bin(), *arguments], cwd=ROOT, env=environment, check=True)


def cached(name: str, inputs: Iterable[Path], build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, made only once for each content of `inputs`."""
    key = hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs)).hexdigest()[:20]
    folder = user_cache_path("tierbook") / "assets" / f"{name}-{key}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch, name)
            made.mkdir()
            build(made)
            if not folder.exists():  # Another checkout may have finished first.
                made.rename(folder)
    return folder


def replace(target: Path, source: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
