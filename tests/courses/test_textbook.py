"""Theorems, numbered tables, pictures and rows, videos, and exercises for paper."""

import json
from io import BytesIO

import pytest
from PIL import Image
from support.pages import Pages, exercise, fence

PLOT = "from tierbook.plot import Plot\nPlot().points([1, 2], [3, 4])"
PAPER = exercise("Prove it.\n\n//// hint\nThink.\n////\n\n//// solution\nSo.\n////\n", "paper")
BOOK = rf"""---
chapter: 3
---
# Book

/// theorem | Gauss–Markov
    id: gm

It is *best*.
///

/// proof
Plain.
///

/// lemma
Small.
///

/// theorem
Another.
///

/// example | Numbered
    id: ex

One.
///

/// example
Two.
///

/// table
    id: typed
    caption: Some $x$.

| a |
|---|
| 1 |
///

/// table | [(2,)]
    id: computed

| b |
|---|
///

/// figure | ../my photo.png
    id: photo
    alt: A square.

A photo.
///

/// figure
    id: plot
    alt: Two points.

{fence("run", PLOT)}A plot.
///

$$
\begin{{align}}
a &= b \label{{first}} \\
  &= \begin{{cases}} 1 \\ 2 \end{{cases}} \\
  &= d \label{{third}}
\end{{align}}
$$

$$ \begin{{aligned}} a &= b \\ &= c \end{{aligned}} \label{{whole}} $$

/// video | https://www.youtube.com/watch?v=abc_1&t=1m5s
    title: A "film" <b>
///

{PAPER}
[](#gm); [](#ex); [](#typed); [](#computed); [](#photo); [](#plot); [](#third); $\eqref{{whole}}$.
"""
BAD = {
    "no-picture": ("/// figure | lost.png\n    alt: A.\n///\n", "/// figure", "no file 'lost.png'"),
    "no-alt": ("/// figure | my photo.png\n///\n", "/// figure", "has no alt"),
    "no-plot": (f"/// figure\n{fence('run', '1')}///\n", "/// figure", "shows no plot"),
    "no-rows": ("/// table\n| a |\n|---|\n///\n", "/// table", "needs its rows"),
    "script": ("/// video | javascript:alert(1)\n    title: A\n///\n", "/// video", "no usable address"),
    "untitled": ("/// video | https://a.example/v.mp4\n///\n", "/// video", "has no title"),
    "indented": ("/// example | T\n\n    Some *words*.\n///\n", "    Some", "would show as code"),
    "myst": ("$x$\n\n```{code-cell} ipython3\nx\n```\n", "```{code", "tierbook import"),
    "role": ("$x$\n\nSee {eq}`a`.\n", "See", "tierbook import"),
    "quarto": ("$x$\n\n```{python}\n1\n```\n", "```{python}", "tierbook import"),
    "div": ("$x$\n\n::: {.callout-note}\nA.\n:::\n", "::: {", "tierbook import"),
    "pandoc": ("$x$\n\nAs in [@roe, p. 3].\n", "As in", "tierbook import"),
    "tag": (fence("show tags=hide-imput", "1"), "```", "did you mean 'hide-input'"),
}
GOOD = {
    "k/index": BOOK,
    "macros": r"$\newcommand{\vv}{\mathbf{v}}$ Then $\vv + z_\rm{exact}$.",
    "tags": fence('show tags="remove-cell"', "x = 'hush'") + fence("show tags=hide-input", "len(x)"),
    "saved": "---\nexecute: false\n---\n" + fence("show", "1") + "/// output\nKept.\n///\n",
    "fresh": fence("show", "1") + "/// output\nStale.\n///\n",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    Image.new("RGB", (4, 4)).save(picture := BytesIO(), "PNG")
    pages = GOOD | {name: case[0] for name, case in BAD.items()}
    return Pages(tmp_path_factory.mktemp("book"), pages, {"docs/my photo.png": picture.getvalue()})


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


@pytest.mark.parametrize("name", GOOD)
def test_no_problem(built, name):
    assert built.problems(name) == []


@pytest.mark.parametrize("name", BAD)
def test_one_problem_at_its_line(built, name):
    [problem] = built.problems(name)
    assert problem.startswith(built.place(name, BAD[name][1])) and BAD[name][2] in problem


def test_each_kind_is_numbered_through_its_chapter(built):
    page = built.course.page("k")
    kinds = ["Theorem 3.1", "Proof", "Lemma 3.1", "Theorem 3.2", "Example 3.1", "Worked example"]
    assert texts(page, ".tb-callout__kind") == kinds
    assert texts(page, "figcaption") == [
        "Table 3.1 Some x.",
        "Table 3.2",
        "Figure 3.1 A photo.",
        "Figure 3.2 A plot.",
    ]
    names = "Theorem 3.1; Example 3.1; Table 3.1; Table 3.2; Figure 3.1; Figure 3.2; Equation 3.2; (3.3)"
    assert "; ".join(texts(page, "a.tb-reference[data-tb-preview]")) == names
    assert page.select_one("#photo img")["src"] == "../my%20photo.png"
    assert page.select_one("#plot .tb-cell [aria-label='Two points.']")


def test_a_labelled_row_has_its_own_number(built):
    page = built.course.page("k")
    rows = page.select(".tb-equation--rows math > mtable > mtr")
    assert [texts(row, ".tb-equation__row") for row in rows] == [["(3.1)"], [], ["(3.2)"]]
    assert texts(page, "#whole .tb-equation__number") == ["(3.3)"]


def test_a_video_is_a_link_until_it_is_asked_for(built):
    page = built.course.page("k")
    link = page.select_one(".tb-video a")
    assert not page.select("iframe") and link["href"].startswith("https://www.youtube.com/watch")
    assert (
        'src="https://www.youtube-nocookie.com/embed/abc_1?autoplay=1&amp;start=65"' in link["data-tb-embed"]
    )


def test_search_finds_them_but_not_a_solution(built):
    index = json.loads(built.course.files()["search/search_index.json"])["docs"]
    text = " ".join(entry["text"] for entry in index if entry["location"].startswith("k/"))
    assert all(words in text for words in ("Theorem 3.1 Gauss–Markov", "Table 3.1", "film", "Prove it."))
    assert "So." not in text


def test_cells_of_a_page_take_tags_and_saved_output(built):
    assert "hush" not in built.course.html("tags") and built.course.page("tags").select_one(
        "details .highlight"
    )
    assert "Kept." in built.course.text("saved") and "Stale." not in built.course.text("fresh")


def test_a_cell_in_a_sites_own_block_may_be_indented(course):
    course.configure(markdown_extensions=["pymdownx.blocks.details"])
    course.write({"docs/index.md": "/// details | D\n  ```python run\n  print(6*7)\n  ```\n///\n"}).build()
    assert course.page().select_one("details .tb-output").get_text() == "42\n"
