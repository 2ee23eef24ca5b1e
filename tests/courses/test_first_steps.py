"""What a new author leaves out of mkdocs.yml."""

import pytest


@pytest.mark.parametrize(
    ("file", "entry"), [("src/hooke.py", "src/hooke.py"), ("src/hooke/__init__.py", "src/hooke")]
)
def test_a_module_that_is_not_listed_is_named(course, file, entry):
    [problem] = course.write({file: "", "docs/index.md": "```python setup\nimport hooke\n```\n"}).problems()
    assert problem.endswith(f"No module named 'hooke'; add {entry} to the plugin's `modules`")


def test_a_course_with_no_theme_is_told_to_use_material(course):
    course.write({"mkdocs.yml": "site_name: A\nplugins: [search, tierbook]\n"}).build()
    course.write({"docs/c/index.md": "---\nchapter: 1\n---\n# One\n"})
    assert course.problems() == [
        "mkdocs.yml:2: a course needs the Material theme; add the line 'theme: material'"
    ]
