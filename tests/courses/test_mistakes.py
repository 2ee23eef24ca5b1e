"""Every mistake fails the build, all in one run, each at its true line."""

import os

import pytest
from support.courses import TinyCourse

FRONT = "---\nquestion: Why?\n---\n\n# Title\n\n"  # A case's own first line is line 7.
CASES = [
    ("[S:islq:3]", 7, "unknown source 'islq'; did you mean 'islp'?"),
    ("One\ntwo [S:islp:601]", 8, "page 601 is out of range: 'islp' has 600 pages"),
    ("[S:islp:599-601]", 7, "out of range"),
    ("[S:islp:0]", 7, "pages count from 1"),
    ("[S:islp:88-86]", 7, "run backwards"),
    ("[S:islp:p80]", 7, "malformed citation mark '[S:islp:p80]'"),
    ("[S:islp:]", 7, "malformed citation mark"),
    ("[S:islp:80, S:islp:81]", 7, "malformed citation mark"),
    ("[S: islp:80]", 7, "malformed citation mark"),
    ("[S:islp:80 and on", 7, "malformed citation mark"),
    ("[s:islp:80]", 7, "malformed citation mark"),
    ("[S:]", 7, "malformed citation mark"),
    ("[](#eq-frist)", 7, "unknown id 'eq-frist'; did you mean 'eq-first'?"),
    ("[text](#nowhere)", 7, "unknown id 'nowhere'"),
    ("[](#title)", 7, "needs text"),
    ("$$\nx\n\\label{eq-first}\n$$", 9, "duplicate id 'eq-first', first used at docs/index.md:3"),
    ("### A {#twice}\n\n### B {#twice}", 9, "duplicate id 'twice'"),
    ("[residuals](term:)", 7, "unknown term 'residuals'; did you mean 'residual'?"),
    ("## L1\n[a](precise:exakt)\n## L2\n### E {#exact}", 8, "is missing; did you mean 'exact'?"),
    ("## L1\n### E {#exact}\n## L2\n[a](precise:exact)", 10, "it is in L1, and the mark is in L2"),
    ("## L1\n[a](precise:exact)\n### E {#exact}", 8, "must be in a deeper level"),
    ("## L1\n\n## L1", 9, "L1 is repeated"),
    ("## L2\n\n## L1", 9, "out of order"),
    ("## L1\n## Aside\n## L2", 9, "use ### for headings inside a level"),
    ("$$\na +\n\\alpah\n$$", 9, "bad TeX"),
    ("$\\frac{1}{2$", 7, "bad TeX"),
    ("$$\nx", 7, "this $$ is never closed"),
    ("$x \\label{a}$", 7, "needs a display"),
    ("Text\n{= 1 / 0}", 8, "{= 1 / 0} cannot be shown: ZeroDivisionError"),
    ("$$\na\n= {= 1 / 0}\n$$", 9, "ZeroDivisionError"),
    ("```python setup\nslope = 1\n```\n{= slop}", 10, "did you mean 'slope'?"),
    ("{= float('nan')}", 7, "the value is NaN"),
    ("{= None}", 7, "the value is None"),
    ("{= 1 +}", 7, "SyntaxError"),
    ("{= 1:q}", 7, "Unknown format code"),
    ("{= exit()}", 7, "{= exit()} cannot be shown"),
    ("{= slope", 7, "never closed"),
    ("```python setup\nx = 1\nassert x > 1, 'it rises'\n```\n{= x}", 9, "AssertionError: it rises"),
    ("```python setup\n```\n```python setup\n\nx = (\n```", 11, "the setup failed: SyntaxError"),
    ("```python setup\nimport model\nmodel.fail()\n```", 9, "ValueError: no (at src/model.py:2)"),
    ("```python stup\n```", 7, "did you mean 'setup'?"),
    ("```python setup\nx = 1", 7, "this fence is never closed"),
    ("/// exmple\nText\n///", 7, "unknown block 'exmple'; did you mean 'example'?"),
    ("/// example\nText\n\n/// key-idea\nText\n///", 7, "the block 'example' is never closed"),
    ("/// example\nText\n\n## L1", 7, "never closed"),
    ("/// example\n//// key-idea\nText\n///", 8, "the block 'key-idea' is never closed"),
    ("Text\n///", 8, "closes no block"),
    ("/// example Title\n///", 7, "follows a bar"),
    ("/// example\n    di: a\n///", 8, "has no option 'di'"),
    ("/// example\n    Indented text.\n///", 8, "not an option"),
    ("/// example\n    id: a b\n///", 8, "cannot be an id"),
]
FRONT_MATTER = [
    ("a.md", "---\ntitle: A\nquestion: Why: not?\n---\n", 3, "bad front matter"),
    ("b.md", "---\nquestion: Why?\n\n# Title\n", 1, "never closed"),
    ("c.md", "---\nquestion: [a]\n---\n", 2, "'question' must be text"),
    ("d.md", "---\nquesiton: Why?\n---\n", 2, "did you mean 'question'?"),
    ("e.md", "---\nchapter: 2\n---\n", 2, "belongs in the front matter of a folder's index.md"),
    ("f/index.md", "---\n\nchapter: two\n---\n", 3, "must be a whole number"),
    ("g.md", b"\n---\nquestion: Why?\n---\n", 2, "must start the file"),
    ("h.md", "---\ntitle: A\nquestion: Is it $\\alpah$?\n---\n", 3, "bad TeX"),
    ("i.md", "# Title\n\ncafé".encode("latin-1"), 3, "not UTF-8"),
    ("j.md", "word " * 500_000, 1, "the limit is 2,000,000"),
    ("y/index.md", "---\nchapter: 1\n---\n", 2, "chapter 1 is also x/index.md"),
    ("glossary.md", "residual\n:   A miss.\n\nResidual\n:   Again.", 4, "duplicate term 'residual'"),
]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("faulty")).configure({"modules": ["src/model.py"]})
    course.write({f"docs/case{number}.md": FRONT + case[0] for number, case in enumerate(CASES)})
    course.write({f"docs/{name}": text for name, text, *_ in FRONT_MATTER})
    course.write(
        {
            "sources.bib": "@book{islp, title = {Learning}, pagetotal = {600}}",
            "src/model.py": "def fail():\n    raise ValueError('no')\n",
            "docs/index.md": "# Home\n\n$$ a \\label{eq-first} $$\n",
            "docs/x/index.md": "---\nchapter: 1\n---\n",
        }
    )
    return course, course.problems("serve")


def only_problem(problems, path):
    [problem] = [problem for problem in problems if problem.startswith(f"{path}:")]
    return problem


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[2] for case in CASES])
def test_a_mistake_is_one_problem_at_its_line_and_shows_in_the_page(faulty, number):
    course, problems = faulty
    _, line, cause = CASES[number]
    problem = only_problem(problems, f"docs/case{number}.md")
    assert problem.startswith(f"docs/case{number}.md:{line}: ") and cause in problem, problem
    assert any(problem in box.get_text() for box in course.page(f"case{number}").select(".tb-problem"))


@pytest.mark.parametrize(
    ("name", "line", "cause"), [(name, line, cause) for name, _, line, cause in FRONT_MATTER]
)
def test_a_bad_file_or_front_matter_has_its_line(faulty, name, line, cause):
    problem = only_problem(faulty[1], f"docs/{name}")
    assert problem.startswith(f"docs/{name}:{line}: ") and cause in problem, problem


def test_a_problem_shows_at_its_place(course):
    course.write({"docs/index.md": "# A\n\nBefore.\n\nHere [S:<b>] it is.\n\nAfter."}).problems("serve")
    assert (
        course.page()
        .select_one(".tb-problem")
        .parent.get_text()
        .startswith("Here docs/index.md:5: unknown source '<b>'")
    )


def test_code_that_hangs_is_found_and_hides_no_other_problem(course):
    course.configure({"time_limit": 1}).write(
        {
            "docs/index.md": "```python setup\nimport time\n```\n{= time.sleep(60)}\n{= None}",
            "docs/other.md": "```python setup\nx = 1\nwhile True: pass\n```\n{= x}",
        }
    )
    problems = course.problems()
    assert [problem.split(": ")[0] for problem in problems] == [
        "docs/index.md:4",
        "docs/index.md:5",
        "docs/other.md:3",
    ]
    assert "time_limit" in problems[0] and "time_limit" in problems[2]


def test_bad_options_have_their_lines(course):
    course.write(
        {
            "src/model.py": "",
            "mkdocs.yml": r"""
                site_name: A
                theme: material
                plugins:
                  - tierbook:
                      modules: [src/modle.py]
                      pakages: [a]
                      time_limit: soon
                      macros:
                        RSS: \mathrm{
                      levels: [a, b, c, d]
                      words:
                        notes.titel: Noten
            """,
        }
    )
    expected = [
        "'src/model.py'?",
        "'packages'?",
        "bad option 'time_limit'",
        "macro 'RSS'",
        "three levels",
        "'notes.title'?",
    ]
    problems = course.problems()
    assert [int(problem.split(":")[1]) for problem in problems] == [5, 6, 7, 9, 10, 12]
    assert all(cause in problem for cause, problem in zip(expected, problems, strict=True)), problems


def test_mkdocs_build_fails_with_plain_lines_and_annotations(course):
    course.write({"docs/index.md": "# A\n\n[S:a]\n\n{= 1 % 0}\n"})
    environment = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(course.root.parent)}
    result = course.run("mkdocs", "build", "--quiet", env=environment)
    assert result.returncode == 1
    assert "\ndocs/index.md:3: unknown source 'a'" in "\n" + result.stderr
    assert "::error file=course/docs/index.md,line=5::{= 1 %25 0} cannot be shown" in result.stdout
    assert "Traceback" not in result.stderr
    assert not (course.site / "index.html").exists()
