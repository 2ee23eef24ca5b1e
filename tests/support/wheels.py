"""A package index in a folder, so that no test of `packages` needs the network."""

from zipfile import ZipFile


class Index:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(folder))

    def add(self, name, version="1.0", source="", requires=(), tag="py3-none-any"):
        information = f"{name}-{version}.dist-info"
        metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        metadata += [f"Requires-Dist: {need}" for need in requires]
        with ZipFile(self.folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
            wheel.writestr(f"{name}/__init__.py", f"VERSION = '{version}'\n{source}")
            wheel.writestr(f"{information}/METADATA", "\n".join(metadata) + "\n")
            wheel.writestr(f"{information}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
            wheel.writestr(f"{information}/RECORD", "")
