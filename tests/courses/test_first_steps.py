"""What a new author leaves out of mkdocs.yml."""

import pytest


@pytest.mark.parametrize(
    ("file", "entry"), [("src/hooke.py", "src/hooke.py"), ("src/hooke/__init__.py", "src/hooke")]
)
def test_a_module_that_is_not_listed_is_named(course, file, entry):
    [problem] = course.write({file: "", "docs/index.md": "```python setup\nimport hooke\n```\n"}).problems()
    assert problem.endswith(f"No module named 'hooke'; add {entry} to the plugin's `modules`")


def test_a_course_with_no_theme_gets_material_and_its_search(course):
    course.write({"mkdocs.yml": "site_name: A\nplugins: [search, tierbook]\n"}).build()
    assert "md-content" not in course.html()
    course.write({"docs/a/index.md": "---\nchapter: 1\n---\n# Apples\n"}).build()
    assert "Chapter 1" in course.text("a") and "cdnjs" not in course.html("a")
    index = (course.site / "search/search_index.json").read_text()
    assert '"pipeline"' in index and "Apples" in index
