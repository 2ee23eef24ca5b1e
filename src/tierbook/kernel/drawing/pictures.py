"""Bitmaps in a drawing, as small data URLs."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
_EXACT_BYTES = 40_000  # a picture larger than this gives up some of its colours
_MASK_GREYS = 16


def mask_url(pixels: Pixels) -> str:
    """The opacity alone, so that the colour can follow the theme."""
    step = 255 // (_MASK_GREYS - 1)
    opacity = pixels[..., 3].astype(np.uint16)
    # The faintest point must not round to nothing.
    levels = np.maximum((opacity + step // 2) // step, opacity > 1).astype(np.uint8)
    picture = Image.fromarray(levels)
    picture.putpalette([grey * step for grey in range(_MASK_GREYS) for _ in "rgb"])
    return _url(_png(picture))


def picture_url(pixels: Pixels) -> str:
    picture = Image.fromarray(pixels)
    data = _png(picture)
    return _url(data if len(data) <= _EXACT_BYTES else _png(picture.quantize(256)))


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def _url(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
