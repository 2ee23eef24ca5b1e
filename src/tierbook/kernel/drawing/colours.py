"""Colours that follow the page's theme, whichever colours the author chose."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

from matplotlib.colors import to_hex, to_rgb

PAPER = "var(--md-default-bg-color)"
TOKENS = {
    "#1d2129": "ink",
    "#000000": "ink",
    "#585f6b": "muted",
    "#d9dce2": "rule",
    "#f6f7f9": "surface",
    "#0072b2": "series-1",
    "#d55e00": "series-2",
    "#00875f": "series-3",
    "#b5568c": "series-4",
    "#a87800": "series-5",
    "#5f6673": "series-6",
}
_LEAST_LUMINANCE = 0.25  # 4.5:1 on the dark page
_TINT_LIGHTNESS = 0.78


@cache
def themed(colour: str, is_area: bool) -> str | None:
    """The CSS value for a `#rrggbb` colour, or None if the colour suits both themes as it is."""
    if colour in TOKENS:
        return f"var(--tb-{TOKENS[colour]})"
    if colour == "#ffffff":
        return PAPER
    rgb = to_rgb(colour)
    hue, lightness, saturation = rgb_to_hls(*rgb)
    if max(rgb) - min(rgb) < 0.06:
        return f"color-mix(in srgb,var(--tb-ink) {1 - lightness:.0%},{PAPER})"
    if is_area and lightness > _TINT_LIGHTNESS:
        # A pale area is a background, and the ink on it is about to turn pale too.
        return f"light-dark({colour},{to_hex(hls_to_rgb(hue, 1.12 - lightness, saturation / 2))})"
    if _luminance(rgb) >= _LEAST_LUMINANCE:
        return None
    while _luminance(rgb) < _LEAST_LUMINANCE:
        lightness += 0.02
        rgb = hls_to_rgb(hue, lightness, saturation)
    return f"light-dark({colour},{to_hex(rgb)})"


def _luminance(rgb: tuple[float, float, float]) -> float:
    return float(sum(w * c**2.2 for w, c in zip((0.2126, 0.7152, 0.0722), rgb, strict=True)))
