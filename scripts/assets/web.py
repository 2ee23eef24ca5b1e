"""The page's scripts, styles and fonts."""

import shutil
from pathlib import Path

import fonts
from tools import ASSETS, HERE, NODE_MODULES, SOURCE, cached, deno, replace


def build() -> None:
    inputs = [Path(fonts.__file__), fonts.CHARACTERS, NODE_MODULES / "@fontsource/stix-two-math/package.json"]
    replace(ASSETS / "fonts", cached("fonts", inputs, lambda out: fonts.build(NODE_MODULES, out)))
    shutil.rmtree(ASSETS / "web", ignore_errors=True)
    deno("run", "--allow-all", HERE / "bundle.ts", SOURCE / "web", ASSETS)
