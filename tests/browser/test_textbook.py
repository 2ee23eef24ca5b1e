"""Videos that load on a click, exercises for paper, numbered rows, and numbers in German."""

import pytest
from playwright.sync_api import expect
from support.exercises import Exercise
from support.pages import exercise, fence

PAGE = (
    "# Book\n\n/// video | https://youtu.be/abc\n    title: A film\n///\n\n"
    + exercise("Prove it.\n\n//// solution\nBy parts.\n////\n", "paper")
    + exercise("Draw it.\n\n//// solution | none\n////\n", "open")
    + "$$\\begin{align} a &= \\frac{b}{c} \\label{one} \\\\ &= d \\\\ &= e \\label{two} \\end{align}$$\n\n"
    + "See [](#two).\n\n"
    + exercise(fence("predict", "2 ** 0.5"), "root")
    + exercise(fence("predict", "1500"), "many")
)


@pytest.fixture(scope="module")
def site(serve):
    return serve({"docs/index.md": PAGE}, instant=True, theme={"language": "de"})


def test_a_video_asks_its_host_only_once_it_is_played(tab, site):
    asked = []
    tab.context.route(
        lambda url: url.startswith("https:"),
        lambda route: (asked.append(route.request.url), route.fulfill(body="film")),
    )
    tab.goto(site, wait_until="networkidle")
    assert asked == []
    tab.get_by_role("link", name="A film").press("Enter")
    expect(tab.frame_locator("iframe[title='A film']").locator("body")).to_have_text("film")
    assert asked == ["https://www.youtube-nocookie.com/embed/abc?autoplay=1&start=0"] and tab.url == site


def test_an_exercise_for_paper_is_marked_as_done(tab, site):
    tab.goto(site)
    paper = Exercise(tab, "paper")
    expect(paper.root.get_by_text("By parts.")).to_be_hidden()
    paper.button("Lösung").click()
    expect(paper.root.get_by_text("By parts.")).to_be_visible()
    paper.button("Als erledigt markieren").click()
    tab.reload()
    paper.says("Als erledigt markiert.")
    assert any('"solved":true' in entry for entry in tab.evaluate("Object.values(localStorage)"))
    paper.button("Zurücksetzen").click()
    expect(paper.button("Als erledigt markieren")).to_be_enabled()
    expect(tab.locator("#open button:visible")).to_have_text(["Als erledigt markieren"])


def test_a_rows_number_stands_beside_its_row_and_previews_the_display(tab, site):
    tab.goto(site)
    rows = tab.locator(".tb-equation--rows mtr")
    for id, row in (("one", rows.first.bounding_box()), ("two", rows.last.bounding_box())):
        number = tab.locator(f"#{id}").bounding_box()
        assert row["y"] < number["y"] + number["height"] / 2 < row["y"] + row["height"]
        assert number["x"] > row["x"] + row["width"]
    tab.get_by_role("link", name="Gleichung 2").focus()
    expect(tab.locator(".tb-preview mtr")).to_have_count(3)


def test_a_readers_numbers_are_german(tab, site):
    tab.goto(site)
    for id, typed, said in (
        ("root", "1,414", "Richtig. Python ergibt 1,41421."),
        ("many", "1.500", "Richtig."),
    ):
        Exercise(tab, id).answer(typed, "Prüfen")
        Exercise(tab, id).says(said)
