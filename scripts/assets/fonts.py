"""The maths font: STIX Two Math whole, and cut to the characters that most formulas use."""

import shutil
from pathlib import Path

CHARACTERS = Path(__file__).parents[2] / "src/tierbook/syntax/tex/core-characters.txt"
# Browsers draw a one-letter <mi> with these: italic Latin, italic h, and italic small Greek.
ITALICS = [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6FC, 0x1D71C)]


def build(node_modules: Path, out: Path) -> None:
    from fontTools import subset

    package = node_modules / "@fontsource/stix-two-math"
    full = package / "files/stix-two-math-latin-400-normal.woff2"
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(full, out / "maths-full.woff2")
    shutil.copyfile(package / "LICENSE", out / "LICENSE")

    # Subsetting follows the MATH table, so every size of a kept bracket is kept.
    options = subset.Options(
        layout_features=["dtls"], hinting=False, flavor="woff2", name_IDs=[0, 1, 2, 13, 14]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CHARACTERS.read_text("utf-8"), unicodes=ITALICS)
    font = subset.load_font(full, options)
    subsetter.subset(font)
    subset.save_font(font, out / "maths-core.woff2", options)
