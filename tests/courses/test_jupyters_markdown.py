"""A notebook reads as it does in Jupyter, and lists and tables read as meant in any page."""

import re

import pytest
from support.courses import TinyCourse
from support.notebooks import code, notebook, prose, raw

UNRUN = raw("---\nexecute: false\n---")
LISTS = {
    "Two:\n- a\n- b": "p(Two:)ul(li(a)li(b))",
    "1. a\n   - b\n2. c": "ol(li(aul(li(b)))li(c))",
    "- a\n  - b\n    - c\n- d": "ul(li(aul(li(bul(li(c)))))li(d))",
    "- a\n\n  more\n- b": "ul(li(p(a)p(more))li(p(b)))",
    "1) a\n2) b": "ol(li(a)li(b))",
    "1. a\n- b": "ol(li(a))ul(li(b))",
    "> Two:\n> - a\n>   - b": "blockquote(p(Two:)ul(li(aul(li(b)))))",
    "Text\n| a |\n|---|\n| 1 |": "p(Text)table(thead(tr(th(a)))tbody(tr(td(1))))",
    "It was in\n1986. Then": "p(Itwasin1986.Then)",
    "Sum $a\n+ b$ here": "p(Summath()here)",
    "!!! note\n    Two:\n    - a\n      - b": "div(p(Note)p(Two:)ul(li(aul(li(b)))))",
    "- a\n\n  ```\n  - x\n  ```\n- b": "ul(li(p(a)div(pre()))li(p(b)))",
}
CELLS = {
    ("1. one", "1. two"): "ol(li(one))ol(li(two))",
    ('<div class="alert">\n\n**Note**\n\n</div>',): "div(p(strong(Note)))",
    ("<center>\n\nLeft open", "Next"): "center(p(Leftopen))p(Next)",
    ("</div>", "Next"): "div()p(Next)",
    ("```\nopen", "**Next**"): "div(pre())p(strong(Next))",
    ("<!-- open", "Next"): "p(Next)",
    (
        "```{solution-start} a\n:class: x\n```",
        "**Next**",
        "```{solution-end}\n```",
    ): "div(pre())p(strong(Next))div(pre())",
    ("~~old~~ ~5 https://a.example",): "p(del(old)~5a(https://a.example))",
    (r"\\$7 and \\$30, or \$9 and {cite}`a`",): "p($7and$30,or$9and{cite}code(a))",
    (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}", r"$ A b$ \\(x^2\\)"): "p(span(span(math())))p(math()math())",
    (r"$\newcommand{\vv}{v} x$", r"$\vv$"): "p(math())p(math())",
    ("  ## Set In",): "h2(span()SetIn)",
}


def shape(element):
    if element.name is None:
        return "" if type(element).__name__ == "Comment" else re.sub(r"\s", "", element)
    if {"tb-page", "tb-notebook-download", "tb-heading-link", "headerlink"} & {*element.get("class", ())}:
        return ""
    inside = "" if element.name in ("math", "pre") else "".join(map(shape, element.children))
    return "" if element.name == "h1" else f"{element.name}({inside})"


def saved(**data):
    return code("x", outputs=[{"output_type": "display_data", "data": data, "metadata": {}}])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("course")).configure(
        {"all_pages": True}, validation={"anchors": "warn"}, strict=True
    )
    files = {f"docs/page{n}.md": f"# T\n\n{text}\n".encode() for n, text in enumerate(LISTS)}
    cases = [*((text,) for text in LISTS), *CELLS]
    files |= {
        f"docs/cells{n}.ipynb": notebook(prose("# T"), *map(raw_prose, cells))
        for n, cells in enumerate(cases)
    }
    files["docs/index.md"] = "# Home\n\n[There](links.ipynb#Second-Part)"
    files["docs/links.ipynb"] = notebook(
        prose('[go](#Second-Part) <a href="index.md">x</a>'), prose("## Second Part")
    )
    files["docs/hosts.ipynb"] = notebook(
        prose("[![Open](https://a.example/b.svg)](https://a.example) ![Cat](https://a.example/c.png)"),
        prose(
            '<link rel="stylesheet" href="https://a.example/f.css">\n<style>@import url(https://a.example/f);</style>'
        ),
        code('from IPython.display import HTML, YouTubeVideo\nYouTubeVideo("abc")'),
        code("HTML(\"<p>Map</p><script src='https://a.example/m.js'></script>\")"),
    )
    files["docs/outputs.ipynb"] = notebook(
        UNRUN,
        raw("raw <b>text</b>"),
        code("hidden = 1", jupyter={"source_hidden": True}),
        code("work()", outputs=[{"output_type": "stream", "name": "stdout", "text": ["1%\r", "done"]}]),
        saved(**{"text/html": [r"<table><tr><th>$\rho_0$</th><td>$5</td></tr></table>"]}),
        saved(**{"application/vnd.plotly.v1+json": {"data": [{"name": "</script>"}]}}),
        saved(**{"application/vnd.vega.v5+json": {}, "application/javascript": "x"}),
    )
    return course.write(files).build()


def raw_prose(text):
    return {**prose(""), "source": text.splitlines(keepends=True)}


def shape_of(built, url):
    return "".join(map(shape, built.page(url).children))


@pytest.mark.parametrize(("number", "text"), list(enumerate(LISTS)))
def test_lists_and_tables_are_never_flattened(built, number, text):
    assert shape_of(built, f"page{number}") == shape_of(built, f"cells{number}") == LISTS[text]


@pytest.mark.parametrize(("number", "cells"), list(enumerate(CELLS, len(LISTS))))
def test_a_cell_stands_alone_and_follows_github(built, number, cells):
    assert shape_of(built, f"cells{number}") == CELLS[cells]


def test_links_lead_where_they_do_in_jupyter(built):
    page = built.page("links")
    assert [link["href"] for link in page.select("article p a:not([download])")] == ["#Second-Part", "../"]
    assert page.select_one("h2#second-part #Second-Part")


def test_nothing_is_asked_of_another_host(built):
    page = built.page("hosts")
    assert not page.select("[src], link, script") and "a.example" not in page.style.get_text()
    assert [link["class"][1] for link in page.select(".tb-embed")] == [
        f"tb-embed--{kind}" for kind in ("picture", "video", "page")
    ]
    assert page.select_one("a[href='https://a.example']").get_text() == "Open"


def test_no_output_or_raw_cell_vanishes(built):
    page, text = built.page("outputs"), built.text("outputs")
    assert all(
        words in text for words in ("raw <b>text</b>", "done", "$5", "from cdn.plot.ly", "only in Jupyter")
    )
    assert (
        "1%" not in text
        and page.select_one("th math")
        and "hidden = 1" in page.select_one("details").get_text()
    )
    [frame] = [data for path, data in built.files().items() if "output-" in path and b"Plotly" in data]
    assert frame.count(b"</script>") == 2


def test_a_notebook_and_a_page_of_one_name_are_a_problem(course):
    [problem] = course.write({"docs/twin.md": "# A", "docs/twin.ipynb": notebook(prose("# B"))}).problems()
    assert problem.startswith("docs/twin.ipynb:1: ") and "docs/twin.md" in problem
