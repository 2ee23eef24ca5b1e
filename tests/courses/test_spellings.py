"""What authors type besides the guide's own examples: it works, stays as it was, or is reported."""

import pytest
from support.courses import TinyCourse

ORDINARY = {
    "shell": 'Set $a=$b, $foo,$bar, $foo.$bar, $foo_$bar and "$foo" or "$bar".',
    "process": "$$ is the shell's process.",
    "prices": '"$5" or "$x".\n\nIt costs $5 (in US$).',
    "ratings": "From $$ to nearly $$$.\n\n| a | b |\n|-|-|\n| x | $$ |\n| y | $$ |\n\n- $$\n- $$",
    "escapes": "A tool \\(like this\\).\n\n\\[WIP\\]",
    "pandoc": "`x`{=html} and {=}",
    "comment": "/// Doc comments start like this.",
    "rule": "////////////\n\ntext",
    "brackets": "[S: subject] in [S:t Petersburg], and a[s:e:2].",
    "files": "```python setup.py\nx\n```",
    "matter": "---\nchapter: Introduction\n---\nText.",
    "hint": "/// hint\nMine.\n///",
}
BLOCKS = [{"pymdownx.blocks.admonition": {"types": ["example", "hint"]}}]
TRY = "/// try\n    id: {}\n\n{}\n///"
MISTAKES = {
    "[x](terms:a)": "unknown kind of link 'terms:'; did you mean 'term'?",
    "[x](Precise:a)": "unknown kind of link 'Precise:'; did you mean 'precise'?",
    "[](fig-a)": "a link to an id starts with #: [](#fig-a)",
    "[r]: term:a": "a term: link cannot be defined apart",
    "///": "this /// opens or closes no block",
    "/// try A title": "this /// opens or closes no block",
    "$$ is open": "this $$ is never closed",
    "{=}": "this value is empty",
    "a[s:e:2]": "malformed citation mark",
}


def test_ordinary_pages_keep_their_bytes(course, tmp_path):
    pages = {f"docs/{name}.md": text for name, text in ORDINARY.items()}
    without = TinyCourse(tmp_path / "without").configure(plugins=["search"], markdown_extensions=BLOCKS)
    assert without.write(pages).run("mkdocs", "build").returncode == 0
    course.configure(markdown_extensions=BLOCKS).write(pages).build()
    for name in ORDINARY:
        assert course.html(name) == without.html(name), name


def test_lookalikes_are_mistakes_in_a_page_of_the_format(course):
    problems = course.write(
        {f"docs/{n}.md": f"$x$\n\n{text}\n" for n, text in enumerate(MISTAKES)}
    ).problems()
    for number, (problem, message) in enumerate(zip(problems, MISTAKES.values(), strict=True)):
        assert problem.startswith(f"docs/{number}.md:3: {message}")


def test_a_sites_own_example_block_is_kept(course):
    page = "/// example | Mine\n    attrs: {class: own}\n\n$x$\n///\n"
    course.configure(markdown_extensions=BLOCKS).write({"docs/index.md": page}).build()
    assert course.page().select_one(".admonition.example.own math")


def test_named_levels_alone_make_a_page_of_the_format(course):
    course.write({"docs/index.md": "# T\n\n## L1 Core\n\na\n\n## L2: Deepen\n\nb\n"}).build()
    assert [heading["id"] for heading in course.page().select("h2")] == ["l1", "l2"]
    assert "{" not in course.text()


def test_a_negative_value_keeps_its_sign_under_a_power(course):
    page = r"${= -2}^2$ $({= -2})^2$ ${= 2}^2$ ${= -2}^\circ$ $\frac{= 1}{= -2}^2$"
    formulas = course.write({"docs/index.md": page}).build().page().select("math")
    assert [formula.get_text() for formula in formulas] == ["(−2)2", "(−2)2", "22", "−2∘", "1−22"]


def test_other_spellings_of_fences_and_options(course):
    page = """
        ```{.python setup}
        x = 2
        ```

        /// try
            id: a  # never rename this

        ```python tolerance=0.5 predict
        x
        ```
        ///
        """
    course.write({"docs/index.md": page}).build()
    assert course.page().select_one("#a .tb-result strong").get_text() == "2"


def test_every_form_of_link_reaches_a_label_on_another_page(course):
    links = '$x$ [a](#eq "Title") [b](#eq){.big} [c][r]\n\n[r]: #eq\n'
    course.write({"docs/index.md": links, "docs/b.md": "$$ a \\label{eq} $$"}).build()
    assert [link["href"] for link in course.page().select("a")] == ["b/#eq"] * 3


@pytest.mark.parametrize(
    "stray", ["- Maybe", "- [v] Maybe", "- [x]Maybe", "-[x] Maybe", "- Maybe\n    > No."]
)
def test_an_item_without_its_box_is_reported(course, stray):
    lists = [f"- [ ] Yes\n- [x] No\n{stray}", f"{stray}\n- [ ] Yes\n- [x] No"]
    problems = course.write({f"docs/{n}.md": TRY.format(n, text) for n, text in enumerate(lists)}).problems()
    assert [problem.split(": ")[0] for problem in problems] == ["docs/0.md:6", "docs/1.md:4"]
    assert all("each item of a choice" in problem for problem in problems)


def test_a_chapter_number_with_leading_zeros_is_decimal(course):
    course.write({"docs/a/index.md": "---\nchapter: 010\n---\n# A\n"}).build()
    assert "Chapter 10" in course.text("a")


def test_spaces_inside_dollars_are_maths_only_round_letters_and_signs(course):
    page = "$ n $ and $ y = 2x + 1 $.\n\nIn $ or $, from 5 $ a 10 $.\n\n$ x=1\n$ y=2"
    formulas = course.write({"docs/index.md": page}).build().page().select("math")
    assert [formula.get_text() for formula in formulas] == ["n", "y=2x+1"]


def test_a_starter_may_loop_for_ever(course):
    parts = {
        "starter": "def halve(n):\n    while n > 1:\n        pass\n    return n",
        "solution": "def halve(n):\n    return 1",
        "check": "assert halve(8) == 1",
    }
    body = "\n".join(f"```python {role}\n{code}\n```" for role, code in parts.items())
    course.configure({"time_limit": 20}).write({"docs/index.md": TRY.format("a", body)})
    assert course.problems() == []


def test_a_page_may_use_the_format_only_through_a_snippet(course):
    course.configure(markdown_extensions=[{"pymdownx.snippets": {"base_path": str(course.root)}}])
    course.write({"docs/index.md": '# T\n\n--8<-- "part.md"\n', "part.md": "## L1\n\nText.\n"}).build()
    assert course.page().select_one("h2#l1").get_text() == "L1 Core"


def test_a_line_that_a_template_rewrote_keeps_its_number(course):
    hook = "import jinja2\ndef on_page_markdown(text, **_): return jinja2.Template(text).render()"
    page = "# T\n\n{% if false %}\na\nb\n{% endif %}\n{= nope} is {{ 1 }}\n"
    course.configure(hooks=["hook.py"]).write({"hook.py": hook, "docs/index.md": page})
    assert [problem.split(": ")[0] for problem in course.problems()] == ["docs/index.md:7"]


def test_an_id_of_the_tabs_is_refused(course):
    course.write({"docs/index.md": "## L1\n\n" + TRY.format("level-1", "- [x] a\n- [ ] b")})
    assert course.problems() == ["docs/index.md:4: the level tabs use the id 'level-1'; choose another"]


def test_entries_as_reference_managers_write_them(course):
    entries = """
        @misc{1, author = {Ann Ash}, howpublished = {A letter}, month = sept}
        @incollection{2, author = {Bo Birch}, title = {Roots}, crossref = {3}}
        @book{3, title = {Trees}, year = 2001, pagetotal = 90}
        """
    course.write({"sources.bib": entries, "docs/index.md": "[S:1] [S:2:90]"}).build()
    assert "Ann Ash, A letter." in course.text() and "Bo Birch, “Roots”, Trees, 2001." in course.text()


def test_the_page_sends_the_imports_that_checks_borrow(course):
    parts = {"starter": "m = 0", "solution": "import math, os\nm = 2", "check": "assert math.isclose(m, 2)"}
    body = "\n".join(f"```python {role}\n{code}\n```" for role, code in parts.items())
    course.write({"docs/index.md": TRY.format("a", body)}).build()
    assert '"borrowed": "import math"' in course.page().select_one(".tb-part")["data-tb-request"]


def test_a_value_in_an_attribute_stays_text(course):
    page = """
        ```python setup
        code, words, address = "JavaScript:f()", "a hidden", "https://example.org/a?b=1"
        ```
        [a]({= code}) [b]({= address}) <b title={= words}>c</b>
        """
    article = course.write({"docs/index.md": page}).build().page()
    links = [link["href"] for link in article.select("p a")]
    assert links == ["JavaScript%3Af%28%29", "https://example.org/a?b=1"]
    assert article.select_one("b").attrs == {"title": "a hidden"}
