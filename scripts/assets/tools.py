"""Where things are, Deno, and a cache of slow steps that every checkout shares."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from filecmp import cmpfiles
from pathlib import Path

from deno import find_deno_bin
from platformdirs import user_cache_path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
SOURCE = ROOT / "src/tierbook"
ASSETS = SOURCE / "assets"
VERSIONS_KEPT = 12


def deno(*arguments: str | Path) -> None:
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    try:
        program = find_deno_bin()
    except FileNotFoundError:
        program = "deno"  # In pip's isolated build it is only on PATH.
    if subprocess.run([program, *arguments], cwd=ROOT, env=environment, check=False).returncode:
        raise SystemExit(f"deno {' '.join(map(str, arguments))} failed")


def cached(name: str, inputs: Iterable[Path | bytes], build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, made only once for each content of `inputs`."""
    contents = (item if isinstance(item, bytes) else item.read_bytes() for item in inputs)
    key = hashlib.sha256(b"\0".join(contents)).hexdigest()[:20]
    folder = user_cache_path("tierbook") / "assets" / f"{name}-{key}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch, name)
            made.mkdir()
            build(made)
            if not folder.exists():  # Another checkout may have finished first.
                made.rename(folder)
        for old in sorted(folder.parent.glob(f"{name}-*"), key=os.path.getmtime)[:-VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def replace(target: Path, source: Path) -> None:
    """Make `target` a copy of the folder `source`, unless it is one."""
    names = sorted(path.name for path in source.iterdir())
    if (
        target.exists()
        and len(list(target.iterdir())) == len(names)
        and cmpfiles(source, target, names)[0] == names
    ):
        return
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
