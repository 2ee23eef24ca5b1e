import pytest
from playwright.sync_api import expect
from support.notebooks import code, notebook, prose

SCRIPT = """
import matplotlib.pyplot as plt
import numpy as np

def line():
    figure, axes = plt.subplots()
    axes.plot([1, 2], color="k", linewidth=3)
    axes.scatter(np.random.rand(5000), np.random.rand(5000), s=1)
    return figure

def wide():
    return plt.subplots(1, 3, figsize=(10, 3))
"""
PAGE = "# Figures\n\n[The lab](lab.ipynb)\n\n" + "".join(
    f"/// figure | a.{name}\n    id: {name}\n    status: simulated\n"
    f"    alt: The {name} one.\n\nA caption.\n///\n\n"
    for name in ("line", "wide")
)
LAB = notebook(
    prose("# Lab\n\n[Back](index.md)"),
    code("import pandas as pd\nprint('wide ' * 60)\npd.DataFrame([range(30)])"),
    code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", "hide-input"),
)
FITS = "document.documentElement.scrollWidth <= innerWidth && innerWidth === 360"


@pytest.fixture(scope="module")
def address(serve):
    return serve({"scripts/figures/a.py": SCRIPT, "docs/index.md": PAGE, "docs/lab.ipynb": LAB}, instant=True)


def test_on_a_phone_labels_are_legible_and_the_page_does_not_scroll_sideways(new_tab, address):
    tab = new_tab(phone=True)
    tab.goto(address)
    sizes = tab.locator("figure text").evaluate_all(
        "texts => texts.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"
    )
    assert min(sizes) > 8.7
    assert tab.evaluate(FITS)
    tab.goto(f"{address}lab/")
    assert tab.evaluate(FITS)


def test_black_turns_pale_in_the_dark_theme(tab, address):
    tab.goto(address)
    line = tab.locator("#line [stroke-width='3']")
    expect(line).to_have_css("stroke", "rgb(29, 33, 41)")
    tab.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    expect(line).to_have_css("stroke", "rgb(223, 226, 233)")


def test_code_and_download_are_one_click_away_after_instant_navigation(tab, address):
    tab.goto(f"{address}lab/")
    tab.get_by_role("link", name="Back", exact=True).click()
    figure = tab.locator("#line")
    expect(figure.get_by_role("img", name="The line one.")).to_be_visible()
    figure.get_by_text("Code", exact=True).click()
    expect(figure.locator("pre")).to_be_visible()
    with tab.expect_download() as download:
        figure.get_by_role("link", name="Download SVG").click()
    assert download.value.suggested_filename == "line.svg"
