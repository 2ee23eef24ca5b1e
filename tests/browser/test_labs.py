"""Labs and rich output, as a reader uses them."""

import json

import pytest
from playwright.sync_api import expect
from support.exercises import Exercise
from support.pages import exercise, fence

CELLS = {
    "start": "import time\ndata = [1, 2]\nlog = open('log.txt', 'w')\nlen(data)",
    "slow": "time.sleep(0.3)\nbegun = time.time()\nnumbers = iter(range(9))",
    "change": "data.append(next(numbers))\nprint(data, file=log, flush=True)\n"
    "print(data, open('log.txt').read())",
    "last": "sum(data)",
}
LAB = (
    "---\nlab: true\n---\n# Lab\n\n"
    + "".join(fence(f"run id={id}", source) for id, source in CELLS.items())
    + exercise(fence("predict", "len(data)"), "count")
    + exercise(
        fence("starter", "total = 0")
        + fence("solution", "total = sum(data)")
        + fence("check", "assert total == sum(data)"),
        "sum",
    )
    + fence('run id=ask input="2"', "factor = int(input('Factor?'))")
    + fence("run id=after", "factor * 10")
)
PARTS = exercise(
    fence("starter", "def half(x): ...")
    + fence("solution", "def half(x): return x / 2")
    + fence("check", "assert half(4) == 2")
    + fence("starter", "y = 0")
    + fence("solution", "y = half(8)")
    + fence("check", "assert y == 4"),
    "parts",
)
HOSTILE = r'''
bad = """<img src=x onerror="top.ran=1"><script>top.ran=1</script><a href="javascript:top.ran=1">link</a>
<iframe srcdoc="<script>top.ran=1</script>"></iframe><svg onload="top.ran=1"><image href="https://example.org/a"/></svg>
<img src="https://example.org/b"><p style="background:url(https://example.org/c)" id="sum">kept</p>
<style>body { display: none }</style>"""
class Rich:
    def _repr_html_(self): return bad
class Formula:
    def _repr_latex_(self): return r"$\frac{a}{b}$"
display(Rich(), Formula())
print(bad)
'''
FORGED = """
import json, time
from tierbook.kernel import host
for event in ({"block": {"drawing": bad}}, {"block": {"printed": bad}}, {"lines": bad, "last": bad}):
    host.send("/dev/events", json.dumps(event))
time.sleep(0.5)
"""


@pytest.fixture(scope="module")
def site(serve):
    return serve(
        {
            "docs/lab.md": LAB,
            "docs/other.md": PARTS + fence("run id=rich", HOSTILE.strip()) + "[Lab](lab.md)",
        },
        instant=True,
    )


@pytest.fixture
def lab(tab, site):
    tab.goto(f"{site}lab/")
    return {id: Exercise(tab, id) for id in (*CELLS, "count", "sum", "ask", "after")}


def run(cell, source=None):
    if source is not None:
        cell.type(source)
    cell.button("Run").click()
    expect(cell.root).not_to_have_attribute("data-state", "running")
    return cell.output.inner_text().strip()


def outdated(tab):
    return [cell.get_attribute("id") for cell in tab.locator(".tb-cell[data-outdated]").all()]


def test_a_run_sees_only_the_cells_above_as_they_now_stand(lab):
    assert [run(lab["change"]) for _ in range(2)] == ["[1, 2, 0] [1, 2, 0]"] * 2
    assert run(lab["last"], "ghost = 1\ndata.clear()\nimport os\nos.remove('log.txt')\nlog.close()") == ""
    assert run(lab["change"]) == "[1, 2, 0] [1, 2, 0]"
    run(lab["last"], "ghost")
    lab["last"].says("NameError")
    run(lab["start"], "numbers")
    lab["start"].says("NameError")


def test_a_slow_cell_is_not_repeated_until_it_or_one_above_changes(lab):
    begun = run(lab["last"], "begun")
    for _ in range(2):  # Linking a library changes more than Python's memory.
        assert run(lab["change"], "import numpy as np\nnp.random.default_rng(1).integers(100)") == "47"
    lab["count"].answer("3")
    lab["count"].has_state("correct")
    assert run(lab["last"]) == begun
    lab["start"].type(CELLS["start"] + " + 1")
    assert run(lab["last"]) != begun


def test_edits_mark_outputs_are_saved_and_can_all_be_reset(tab, lab):
    lab["change"].type("data.append(7)")
    assert outdated(tab) == ["change", "last", "ask", "after"]
    tab.reload()
    expect(lab["last"].root).to_contain_text("Out of date")
    assert run(lab["last"]) == "10"
    assert outdated(tab) == ["ask", "after"]

    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the notebook").click()
    sources = [cell["source"] for cell in json.loads(download.value.path().read_text())["cells"]]
    assert "data.append(7)" in sources and CELLS["slow"] in sources

    tab.get_by_role("button", name="Reset all").click()
    expect(lab["last"].output).to_have_text("3")
    assert outdated(tab) == []
    tab.locator(".tb-lab").get_by_role("button", name="Undo").click()
    assert run(lab["last"]) == "10"


def test_run_all_asks_for_input_and_stops_at_a_failure(tab, lab):
    tools = tab.locator(".tb-lab")
    tools.get_by_role("button", name="Run all").click()
    lab["ask"].root.get_by_role("textbox", name="Factor?").fill("5")
    tab.keyboard.press("Enter")
    expect(tools).to_contain_text("Every cell has run.")
    assert lab["after"].output.inner_text().strip() == run(lab["after"]) == "50"

    lab["slow"].type("def f(): 1 / 0")
    lab["change"].type("f()")
    run(lab["last"])
    lab["last"].says("A cell above did not finish")
    lab["change"].says("cell 2, line 1, in f")
    lab["last"].button("Go to that cell").click()
    expect(lab["change"].button("Run")).to_be_focused()


def test_stop_ends_a_cell_above(lab):
    lab["change"].type("print('looping')\nwhile True: pass")
    lab["last"].button("Run").click()
    expect(lab["change"].output).to_contain_text("looping")
    lab["last"].button("Stop").click()
    lab["change"].says("Stopped.")
    lab["change"].type("pass")
    assert run(lab["last"]) == "3"


def test_exercises_see_the_authors_cells_whatever_the_reader_has_done(lab):
    run(lab["change"], "data = [100]")
    lab["sum"].answer("data.clear()\ntotal = 0")
    lab["sum"].has_state("incorrect")
    lab["sum"].answer("total = 3")
    lab["sum"].has_state("correct")


def test_a_lab_survives_the_link_to_javascript(lab):
    for number in range(3):
        assert run(lab["last"], f"import js\njs.Math.abs(-{number}) + len(data)") == str(number + 3)


def test_a_later_part_uses_the_readers_earlier_one_and_no_lab_outlives_its_page(tab, site):
    tab.goto(f"{site}other/")
    first, second = (Exercise(tab, f"parts > .tb-part:nth-child({n} of .tb-part)") for n in (1, 2))
    first.type("def half(x): return x / 4")
    second.answer("y = half(8)")
    expect(second.root).to_contain_text("y is 2.0")
    first.type("half = 1 / 0")
    second.button("Check").click()
    expect(second.root).to_contain_text("Your code in an earlier part")

    tab.get_by_role("link", name="Lab", exact=True).last.click()
    assert run(Exercise(tab, "last")) == "3"
    tab.go_back()
    assert (
        run(Exercise(tab, "rich"), "import os\n'data' in dir(), os.path.exists('log.txt')")
        == "(False, False)"
    )


def test_no_output_runs_a_script_or_asks_another_host(tab, site):
    tab.goto(f"{site}other/")
    cell = Exercise(tab, "rich")
    for source in (None, HOSTILE + FORGED):
        if source:
            run(cell, source)
        expect(cell.output.locator("mfrac")).to_be_visible()
        expect(cell.output.locator("p").filter(has_text="kept")).to_be_visible()
        assert (
            cell.output.locator("script, iframe, style, [id], [onerror], [onload], [href], [src]").count()
            == 0
        )
        expect(cell.output.locator("pre")).to_contain_text("<script>top.ran=1</script>")
    assert tab.evaluate("window.ran") is None
