"""The page's scripts, styles and fonts."""

import shutil

from tools import ASSETS, HERE, NODE_MODULES, ROOT, cached, deno, replace


def build() -> None:
    if (HERE / "fonts.py").exists():
        fonts = __import__("fonts")
        inputs = [HERE / "fonts.py", NODE_MODULES / "@fontsource/stix-two-math/package.json"]
        replace(ASSETS / "fonts", cached("fonts", inputs, lambda out: fonts.build(NODE_MODULES, out)))
    shutil.rmtree(ASSETS / "web", ignore_errors=True)
    deno("run", "--allow-all", HERE / "bundle.ts", ROOT / "src/tierbook/web", ASSETS / "web")
