"""Search works, and a reader who does not search pays nothing for it."""

import pytest
from playwright.sync_api import expect

FILES = {
    "docs/index.md": "# Home\n\nA formula, $x$.\n",
    "docs/fit.md": "# Fit\n\n## L1\n\nEasy.\n\n## L2\n\n### Deep\n\nA *wombat* digs {= 2 + 2} holes.\n",
}


@pytest.mark.parametrize("instant", [False, True])
def test_the_index_and_its_worker_wait_for_the_first_search(serve, host, tab, instant):
    address = serve(FILES, instant=instant)
    host.requests.clear()
    tab.goto(address, wait_until="networkidle")
    assert [path for path in host.requests if "search" in path] == []
    tab.keyboard.press("/")
    tab.keyboard.type("wombat")
    hit = tab.locator(".md-search-result__link", has_text="A wombat digs 4 holes")
    hit.click()
    expect(tab.locator("article em")).to_be_visible()


def test_search_starts_after_instant_navigation_to_another_folder(serve, tab):
    tab.goto(serve(FILES, instant=True))
    tab.get_by_role("link", name="Fit").click()
    expect(tab.get_by_text("Easy.")).to_be_visible()
    tab.get_by_role("textbox", name="Search").press_sequentially("wombat")
    expect(tab.locator(".md-search-result__link", has_text="wombat")).to_be_visible()


def test_a_shared_search_link_and_a_phone_find_results(serve, new_tab):
    address = serve(FILES)
    desktop, phone = new_tab(), new_tab(phone=True)
    desktop.goto(f"{address}?q=wombat")
    phone.goto(address)
    phone.locator(".md-header__button[for=__search]").tap()
    phone.get_by_role("textbox", name="Search").press_sequentially("wombat")
    for tab in (desktop, phone):
        expect(tab.locator(".md-search-result__link", has_text="wombat")).to_be_visible()
