"""The maths font: STIX Two Math whole, and cut to the characters that most formulas use."""

import shutil
from pathlib import Path
from typing import Any

CHARACTERS = Path(__file__).parents[2] / "src/tierbook/syntax/tex/core-characters.txt"
# Browsers draw a one-letter <mi> with these: italic Latin, italic h, and italic small Greek.
ITALICS = [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6FC, 0x1D71C)]
PRIMES = "′″‴⁗"
ACCENTS = "ˆ¯˜"
VECTOR_ARROW = "\u20d7"


def build(node_modules: Path, out: Path) -> None:
    from fontTools import subset, ttLib

    package = node_modules / "@fontsource/stix-two-math"
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(package / "LICENSE", out / "LICENSE")
    font = ttLib.TTFont(package / "files/stix-two-math-latin-400-normal.woff2", recalcTimestamp=False)
    suit_to_browsers(font)

    for name, characters in (
        ("full", list(font.getBestCmap())),
        ("core", [*map(ord, CHARACTERS.read_text("utf-8")), *ITALICS]),
    ):
        # Subsetting follows the MATH table, so every size of a kept bracket is kept.
        subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
        subsetter.populate(unicodes=characters)
        subsetter.subset(font)
        font.save(out / f"maths-{name}.woff2")


def suit_to_browsers(font: Any) -> None:
    """Makes up for rules of TeX that MathML lacks."""
    # TeX moves a script by its base's height only for a compound base; browsers do it for every letter,
    # which sets the subscript of y lower than that of x.
    constants = font["MATH"].table.MathConstants
    constants.SubscriptBaselineDropMin.Value = 0
    constants.SuperscriptBaselineDropMax.Value = 340
    constants.StretchStackTopShiftUp.Value = 580  # the label of an arrow sits close to it
    # A prime is set as a superscript, and this copy of the font has only the small, raised form.
    for prime in PRIMES:
        _reshape(font, prime, scale=1.55, lift=-570)
    # At the size of running text, these would touch their letter.
    for accent in ACCENTS:
        _reshape(font, accent, scale=1, lift=40)
    # The arrow of \vec has no width of its own, so browsers would centre its right end on the letter.
    _reshape(font, VECTOR_ARROW, scale=1, lift=0)


def _reshape(font: Any, character: str, scale: float, lift: int) -> None:
    bearing = 40
    name = font.getBestCmap()[ord(character)]
    glyph = font["glyf"][name]
    glyph.coordinates.scale((scale, scale))
    glyph.coordinates.translate((bearing - glyph.xMin * scale, lift))
    glyph.coordinates.toInt()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (glyph.xMax + bearing, bearing)
