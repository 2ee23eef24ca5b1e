import json
import textwrap

import pytest


def block(code, options="    alt: A plot.\n", title=" | Play"):
    """With one option, the code starts on line 6."""
    code = textwrap.dedent(code).strip("\n")
    return f"/// explore{title}\n{options}\n```python\nfrom tierbook.plot import *\n{code}\n```\n///\n"


GOOD = "def draw(k=Slider(1, 3)):\n    return Plot().readout('Twice', 2 * k)"

MISTAKES = {
    "end": (
        block("def draw(k=Slider(0, 99, value=5)):\n    return Plot().readout('r', 1 / k)"),
        "7: ZeroDivisionError: division by zero (with k = 0)",
    ),
    "option": (
        block("def draw(c=Choice(['a', 'b'])):\n    return {'a': Plot()}[c]"),
        "7: KeyError: 'b' (with c = b)",
    ),
    "together": (
        block("def draw(a=Toggle(), b=Toggle()):\n    assert not (a and b), 'both'\n    return Plot()"),
        "7: AssertionError: both (with a = True, b = True)",
    ),
    "control": (
        block("def draw(\n    k=Slider(3, 1),\n):\n    return Plot()"),
        "7: ValueError: a Slider's low end must be below",
    ),
    "parameter": (block("def draw(k=3):\n    return Plot()"), "6: the parameter 'k' needs a control"),
    "result": (block("def draw(k=Toggle()):\n    Plot()"), "6: the function must return a Plot"),
    "function": (block("Plot()"), "5: the fence must define a plain function"),
    "syntax": (block("x = 1\ndef draw(:"), "7: SyntaxError"),
    "exit": (block("def draw(k=Toggle()):\n    raise SystemExit(2)"), "7: SystemExit: 2"),
    "nan": (
        block("def draw(k=Toggle()):\n    return Plot().readout('r', float('nan'))"),
        "7: the value is NaN",
    ),
    "outside": (
        block("def draw(p=DragPoint(5, 1)):\n    return Plot(x=(0, 2))"),
        "6: a handle of 'p' starts at (5, 1), outside the plot",
    ),
    "clock": (
        block("import time\nr = time.time_ns()\ndef draw(k=Toggle()):\n    return Plot().note(r)"),
        "8: the first state differs on a second run",
    ),
    "mutation": (
        block("seen = []\ndef draw(k=Toggle()):\n    seen.append(k)\n    return Plot().note(len(seen))"),
        "7: the same controls draw something else",
    ),
    "import": (block(f"import yaml\n{GOOD}"), "6: the readers' Python has no module 'yaml'"),
    "alt": (block(GOOD, options=""), "1: this 'explore' has no alt"),
    "unknown": (block(GOOD, options="    alt: A.\n    size: 3\n"), "3: 'explore' has no option 'size'"),
    "title": (block(GOOD, title=""), "1: this 'explore' has no title"),
    "empty": ("/// explore | Play\n    alt: A.\n\nWords.\n///\n", "1: this 'explore' has no code"),
    "twice": (block(f"{GOOD}\n```\n```python\nx = 1"), "9: an 'explore' takes one python fence"),
}


@pytest.mark.parametrize("command", ["build", "serve"])
def test_each_mistake_is_reported_at_its_line(course, command):
    problems = course.write({f"docs/{name}.md": text for name, (text, _) in MISTAKES.items()}).problems(
        command
    )
    expected = sorted(f"docs/{name}.md:{message}" for name, (_, message) in MISTAKES.items())
    assert len(problems) == len(expected), problems
    assert [
        problem[: len(start)] for problem, start in zip(sorted(problems), expected, strict=True)
    ] == expected


def test_the_first_state_is_in_the_page_and_out_of_search(course):
    text = block(GOOD, options='    id: play\n    alt: Up to {= top} <b "c".\n', title=" | Play *here*")
    course.write(
        {"docs/index.md": f"# Home\n\n```python setup\ntop = 6\n```\n\n{text}\nAfterwards.\n"}
    ).build()
    explore = course.page().select_one("#play")
    assert explore.select_one(".tb-explore__title em").text == "here"
    assert explore.select_one(".tb-explore__alt")["aria-label"] == 'Up to 6 <b "c".'
    assert explore.select_one(".tb-reading").text == "Twice 2"
    index = json.dumps(json.loads(course.files()["search/search_index.json"])["docs"])
    assert ("Play" in index, "Afterwards" in index, "Twice" in index) == (True, True, False)


def test_a_cell_shows_its_plot(course):
    cell = "```python run\nfrom tierbook.plot import Plot\nPlot(alt='Two dots').points([1, 2], [3, 4])\n```\n"
    page = course.write({"docs/index.md": cell}).build().page()
    assert page.select_one(".tb-plot [role=img]")["aria-label"] == "Two dots"
