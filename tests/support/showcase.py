"""The repository's own site, built once for all the tests that read it."""

import pytest

from support.courses import REPOSITORY, TinyCourse

SECTIONS = ("fitting-a-line", "by-hand", "curves", "intervals", "boundaries")


class Showcase(TinyCourse):
    """Reads like a tiny course. Its root is the checkout, so it refuses to write there."""

    def __init__(self, site):
        self.root, self.site = REPOSITORY, site

    def write(self, files):
        raise TypeError("the repository's course is read-only; use the `course` fixture")


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    course = Showcase(tmp_path_factory.mktemp("showcase"))
    result = course.run("mkdocs", "build", "--site-dir", str(course.site))
    assert result.returncode == 0, result.stdout + result.stderr
    return course
