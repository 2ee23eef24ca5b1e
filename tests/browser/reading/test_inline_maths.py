"""A formula shows every digit, however it has been squeezed."""

import io

from PIL import Image

PAGE = "# A\n\nThe first pile gives $\\hat y = 257.2 + 0.371x$.\n\n" + "More.\n\n" * 60


def ink(png, box):
    corners = (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    return sum(Image.open(io.BytesIO(png)).convert("L").crop(corners).histogram()[:128])


def test_no_number_loses_digits_when_the_page_is_laid_out_again(serve, new_tab):
    tab = new_tab(phone=True)
    tab.goto(serve({"docs/index.md": PAGE}))
    tab.evaluate("document.fonts.ready")
    box = tab.locator("math").bounding_box()
    before = ink(tab.screenshot(), box)
    # To take the whole page, Chromium passes through a very narrow layout.
    assert ink(tab.screenshot(full_page=True), box) == before > 0
