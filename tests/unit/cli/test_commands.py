import subprocess
import sys

import pytest
from click.testing import CliRunner

from tierbook.cli import main


def test_the_command_line_loads_no_machinery():
    code = "import sys, tierbook.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith(("tierbook", "mkdocs"))} == {
        "tierbook",
        "tierbook.cli",
    }


@pytest.mark.parametrize("command", ["build", "serve", "check", "pdf"])
def test_a_folder_with_no_course_gets_advice(command, tmp_path):
    result = CliRunner().invoke(main, [command, "-f", str(tmp_path)])
    assert result.exit_code == 2
    assert "there is no mkdocs.yml" in result.output
    assert "tierbook new" in result.output


def test_build_exits_by_its_outcome(course):
    assert course.run("tierbook", "build", "-d", "public").returncode == 0
    course.write({"docs/index.md": "# Home\n\nAgain.\n"})
    assert course.run("tierbook", "build", "-d", "public").returncode == 0
    assert "Again." in (course.root / "public/index.html").read_text()
    failed = course.write({"docs/index.md": "# Home\n\n[S:nobody]\n"}).run("tierbook", "build")
    assert failed.returncode == 1
    assert "docs/index.md:3: unknown source 'nobody'" in failed.stderr


def test_build_spares_a_folder_that_is_no_site(course):
    course.write({"src/model.py": "x = 1\n"})
    result = CliRunner().invoke(main, ["build", "-f", str(course.root), "-d", str(course.root / "src")])
    assert result.exit_code == 2
    assert "a build would erase them" in result.output
    assert (course.root / "src/model.py").is_file()


def test_a_missing_browser_is_reported_before_any_build(course):
    result = CliRunner().invoke(main, ["pdf", "-f", str(course.root), "--chromium", "no-such-browser"])
    assert result.exit_code == 1
    assert "'no-such-browser' is not a program" in result.output
    assert not (course.root / ".cache").exists()
