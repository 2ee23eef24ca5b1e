"""Tables whose rows are computed."""

HEADER = "\n| Name | $x$ |\n|---|--:|\n"


def cells(table):
    return [[cell.get_text() for cell in row.select("td")] for row in table.select("tbody tr")]


def test_computed_rows_come_before_typed_ones(course):
    text = (
        "```python setup\nnames, x = ['<b>', 'c'], [-0.25, 2]\n```\n"
        f"/// table | zip(names, x)\n    format: - .1f\n{HEADER}| Sum | {{= sum(x)}} |\n///\n\n"
        f"/// table | zip(x, x)\n{HEADER}///\n"
    )
    first, second = course.write({"docs/index.md": text}).build().page().select("table")
    assert cells(first) == [["<b>", "−0.2"], ["c", "2.0"], ["Sum", "1.75"]]
    assert cells(second) == [["−0.25", "−0.25"], ["2", "2"]]
    assert first.select("td")[1]["style"] == "text-align: right;"


def test_a_table_that_does_not_fit_is_a_problem(course):
    causes = {
        f"| [(1, 2, 3)]{HEADER}": "row 1 has 3 cells, and the header has 2",
        f"| [(1, 2)]\n    format: d d d\n{HEADER}": "'format' has 3",
        f"| [(1, float('nan'))]{HEADER}": "NaN",
        f"| [1, 2]{HEADER}": "not a sequence of cells",
        f"| []{HEADER}": "from 1 to 1,000 rows",
        f"| nothing{HEADER}": "NameError",
        HEADER: "needs its rows",
        "| [(1, 2)]\n": "its header",
    }
    course.write({f"docs/{n}.md": f"# A\n/// table {text}///\n" for n, text in enumerate(causes)})
    for n, (problem, cause) in enumerate(zip(course.problems(), causes.values(), strict=True)):
        assert problem.startswith(f"docs/{n}.md:2: ") and cause in problem, problem
