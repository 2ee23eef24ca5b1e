"""Under `tierbook serve`, a save reloads the page and leaves the author where they were."""

import pytest
from playwright.sync_api import expect
from support.servers import authors_server

FILLER = "".join(f"Paragraph {number}.\n\n" for number in range(80))
PAGE = f"# Fit\n\n## L1\n\nShort.\n\n## L2\n\n### Start\n\n{FILLER}First draft.\n"


@pytest.mark.parametrize(("features", "anchor"), [([], ""), (["navigation.instant"], ""), ([], "#start")])
def test_a_save_keeps_the_level_and_the_scroll_position(course, tab, features, anchor):
    course.configure(theme={"features": features}).write({"docs/index.md": PAGE})
    with authors_server(course, "tierbook") as server:
        server.wait_for("First draft")
        tab.goto(server.address + anchor)
        if not anchor:
            tab.get_by_role("tab", name="L2").click()
        expect(tab.get_by_text("Paragraph 50.")).to_be_visible()
        tab.evaluate("scrollTo(0, 1500)")
        tab.wait_for_timeout(300)  # Instant navigation notes the position once scrolling has stopped.
        course.write({"docs/index.md": PAGE.replace("First", "Second")})
        expect(tab.get_by_text("Second draft.")).to_be_visible()
        expect(tab.get_by_role("tab", name="L2")).to_have_attribute("aria-selected", "true")
        tab.wait_for_timeout(500)  # Nothing may move the page later, either.
        assert tab.evaluate("scrollY") == pytest.approx(1500, abs=2)
