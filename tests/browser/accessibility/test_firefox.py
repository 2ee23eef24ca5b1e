"""The chapter's first section in Firefox."""

import pytest
from support.firefox import ENTER, PROGRAM, RIGHT, firefox, until
from support.offline import PagesHost

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Firefox is not on PATH")

SECTION = "lines/fitting-a-line/"
OPEN_LEVELS = (
    "[...document.querySelectorAll('.tb-level')].filter((e) => e.checkVisibility()).map((e) => e.id)"
)
FRACTIONS_ARE_STACKED = """[...document.querySelectorAll("#level-2 mfrac")].filter((e) => e.checkVisibility())
  .map(({ children }) => [...children].map((part) => part.getBoundingClientRect()))
  .map(([above, below]) => above.bottom <= below.top)"""


@pytest.fixture(scope="module")
def pages():
    host = PagesHost()
    yield host
    host.close()


@pytest.fixture(scope="module")
def address(pages, built_course):
    return pages.mount(built_course.site)


@pytest.fixture(scope="module")
def tab(pages, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile"), pages) as tab:
        yield tab


def test_tabs_and_maths(tab, address):
    tab.goto(address + SECTION)
    tab.click("#tab-l1[role=tab]")
    assert tab.evaluate(OPEN_LEVELS) == ["level-1"]
    tab.type("#tab-l1", RIGHT)
    assert tab.evaluate(OPEN_LEVELS) == ["level-2"]
    assert tab.command("GetComputedRole", id=tab.element("[aria-selected=true]:focus")) == "tab"

    until(lambda: tab.evaluate("[...document.fonts].some((font) => font.status === 'loaded')"))
    assert set(tab.evaluate(FRACTIONS_ARE_STACKED)) == {True}
    tab.command("SetWindowRect", width=500, height=800)  # Firefox has no narrower window.
    assert tab.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0
    tab.click("#tab-l1")


def answer(tab, text, state):
    field = "#fifth-afternoon input"
    tab.element("#fifth-afternoon [data-tb-action=check]:enabled")
    tab.command("ElementClear", id=tab.element(field))
    tab.type(field, text + ENTER)
    tab.wait_for(f"#fifth-afternoon[data-state={state}] [role=status]")


def test_an_exercise(tab, address):
    tab.goto(f"{address}{SECTION}#fifth-afternoon")
    answer(tab, "12.7", "correct")
    tab.wait_for("#fifth-afternoon [role=status]", "Python gives 12.7")


def test_the_saved_course(tab, pages, address):
    tab.goto(f"{address}lines/")
    tab.click(".tb-offline summary")
    tab.click(".tb-offline .tb-button--primary:not([hidden])")
    tab.wait_for(".tb-offline", "The course is saved")
    tab.evaluate(f"caches.delete('tierbook-python {address}')")
    pages.is_down = True
    try:
        tab.goto(f"{address}{SECTION}?never-seen#fifth-afternoon")
        answer(tab, "99", "incorrect")
    finally:
        pages.is_down = False
