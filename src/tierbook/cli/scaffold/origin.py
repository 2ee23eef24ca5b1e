"""How another machine can install the Tierbook that is running here."""

import base64
import hashlib
import io
import json
import zipfile
from importlib.metadata import Distribution
from pathlib import Path
from urllib.parse import urlsplit

import tierbook

WHEEL = "Wheel-Version: 1.0\nGenerator: tierbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def public_address(direct_url: str | None) -> str | None:
    """From an installer's direct_url.json, an address for a requirement. None if CI could not fetch it."""
    origin = json.loads(direct_url or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme != "https" or url.query:  # SSH needs a key, and a query is often a secret that expires.
        return None
    address = f"https://{url.netloc.rpartition('@')[2]}{url.path}"
    if checkout := origin.get("vcs_info"):
        address = f"{checkout['vcs']}+{address}@{checkout['commit_id']}"
    return address + (f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else "")


def repack(installed: Distribution) -> tuple[str, bytes]:
    """The installed files as a wheel again, less the installer's notes, which name paths of this machine."""
    package = Path(tierbook.__file__).parent
    stem = f"tierbook-{installed.version}"
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    licences = (f"licenses/{name}" for name in installed.metadata.get_all("License-File", []))
    for name in ("METADATA", "entry_points.txt", *licences):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL.encode()
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()

    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", wheel.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
