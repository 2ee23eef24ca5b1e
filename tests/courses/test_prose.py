"""Values, formulas and blocks among ordinary Markdown."""

SETUP = '```python setup\nslope, tiny, markup = -2.2000000000000002, 1.5e-7, "<b>*a*</b> $x$ \\\\b{"\n```\n\n'


def page_of(course, text, **config):
    return course.configure(**config).write({"docs/index.md": SETUP + text}).build().page()


def test_values_work_everywhere_but_in_code(course):
    page = page_of(
        course,
        "# Slope {= slope}\n\n| a |\n|---|\n| {= slope:.2f} |\n\n![about {= slope}](https://example.org/a.png)\n\n"
        "/// example | With {= slope}\n$y = {= slope}x$ and `{= slope}`\n///\n",
    )
    assert page.h1.get_text() == "Slope −2.2"
    assert page.td.get_text() == "−2.20"
    assert page.img["alt"] == "about −2.2"
    assert page.select_one(".tb-callout__name").get_text() == "With −2.2"
    assert page.math.get_text() == "y=−2.2x"
    assert page.code.get_text() == "{= slope}"
    assert "slope, tiny" not in course.html()


def test_a_value_is_text_in_prose_and_in_maths(course):
    page = page_of(course, "{= markup}\n\n${= markup}$\n\n${= tiny}$")
    prose, text, number = page.select("p")
    assert prose.get_text() == "<b>*a*</b> $x$ \\b{"
    assert text.get_text().replace("\xa0", " ") == "<b>*a*</b> $x$ \\b{"
    assert number.msup.get_text() == "10−7"
    assert not page.select("b, em")


def test_formulas_survive_their_surroundings(course):
    page = page_of(
        course,
        "*a $x_1 * y_2$ b* and **$a*b$**\n\n| $|x|$ | b |\n|---|---|\n| 1 | 2 |\n\n"
        "- $a_1$\n\n    $$\n    a\n    - b\n    $$\n\n"
        "!!! note\n    $\\{x\\}$\n\n> $$\n> q\n> $$\n\nIt costs \\$5, or $5-$10.",
    )
    found = [(math.find_parent(["em", "strong", "th", "li", "div", "blockquote"]).name, math.get_text())
             for math in page.select("math")]  # fmt: skip
    assert found == [
        ("em", "x1∗y2"),
        ("strong", "a∗b"),
        ("th", "|x|"),
        ("li", "a1"),
        ("li", "a−b"),
        ("div", "{x}"),
        ("blockquote", "q"),
    ]
    assert "It costs $5, or $5-$10." in page.get_text()


def test_punctuation_stays_with_its_formula(course):
    page = page_of(course, "Both $a$ and ($b$), then $c$.")
    assert [span.get_text() for span in page.select(".tb-unbroken")] == ["(b),", "c."]


def test_macros_apply_to_the_whole_course(course):
    page = page_of(course, r"$\RSS$", options={"macros": {r"\RSS": r"\mathrm{RSS}"}})
    assert page.math.get_text() == "RSS"


def test_blocks_nest_in_lists_quotes_and_each_other(course):
    page = page_of(
        course,
        "1. One\n\n    /// example\n    Outer\n\n    //// key-idea\n"
        "    - Inner\n\n        ```python\n        x = 1\n        ```\n"
        "    ////\n    ///\n\n2. Two\n\n> /// open-question\n> Why?\n> ///\n",
    )
    assert (
        page.select_one("ol > li > .tb-callout--example > .tb-callout--key-idea li pre").get_text()
        == "x = 1\n"
    )
    assert len(page.select("ol > li")) == 2
    assert page.select_one("blockquote > .tb-callout--open-question").get_text().endswith("Why?")


def test_a_demo_shows_source_and_result(course):
    page = page_of(course, "````markdown demo\nIt is {= slope}.\n````")
    assert page.select_one(".tb-demo pre").get_text().strip() == "It is {= slope}."
    assert page.select_one(".tb-demo__result").get_text() == "It is −2.2."


def test_a_heading_keeps_off_the_id_of_a_label(course):
    page = page_of(course, "## Sum\n\n$$ s \\label{sum} $$")
    assert [element.name for element in page.select("#sum")] == ["span"]


def test_setup_fences_run_in_order_wherever_they_are(course):
    page = page_of(course, "{= double}\n\n```python setup\ndouble = 2 * slope\n```")
    assert page.p.get_text() == "−4.4"


def test_setup_for_the_build_serves_the_prose_and_never_readers(course):
    text = "```python setup build\nimport matplotlib\nsecret = 2 * slope\n```\n{= secret}\n\n"
    text += "```python run\n{}\n```"
    page = page_of(course, text.replace("{}", "slope"))
    assert page.p.get_text() == "−4.4"
    assert "secret" not in course.html()
    [problem] = course.write({"docs/index.md": SETUP + text.replace("{}", "secret")}).problems()
    assert problem.startswith("docs/index.md:12: ") and "NameError" in problem
