def _prepare(packages: dict[str, str], folder: str, docs: str, modules: list[str], files: str) -> None:
    """Unpack the course's `files` into `folder`, work there, and install the `packages` that are missing."""
    import base64
    import importlib.util
    import io
    import os
    import pathlib
    import subprocess
    import sys
    import zipfile

    here = pathlib.Path.cwd()
    home = next((path for path in here.parents if path.name == folder), here / folder)
    if files:
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(files))) as archive:
            archive.extractall(home, [name for name in archive.namelist() if not (home / name).exists()])
        (home / docs).mkdir(parents=True, exist_ok=True)
        os.chdir(home / docs)
        sys.path[:0] = [str(home / path) for path in modules]
    missing = [package for module, package in packages.items() if not importlib.util.find_spec(module)]
    if missing:
        wanted = [str(home / package) if package.endswith(".whl") else package for package in missing]
        subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", *dict.fromkeys(wanted)])
    importlib.invalidate_caches()
