"""`tierbook check`: the pages' code again, in the readers' Python."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from tierbook.course.problems import Problem
from tierbook.mkdocs import report
from tierbook.mkdocs.build import Build
from tierbook.mkdocs.commands import full_build
from tierbook.runner.protocol import Json
from tierbook.runtime.headless import StartFailure, differences, responses
from tierbook.syntax.page.tasks import Task, Tasks


def check_course(config_file: Path) -> None:
    with tempfile.TemporaryDirectory() as site:
        build = full_build(config_file, Path(site))
        if not build:
            raise SystemExit(1)
        work = [
            (manuscript.draft.tasks, task)
            for manuscript in build.manuscripts.values()
            if manuscript.document.needs_python
            for task in manuscript.draft.tasks.all
            if task.is_for_readers
        ]
        try:
            problems = sorted(set(_run(work, build)))
        except StartFailure as failure:
            raise click.ClickException(str(failure)) from None
    report.print_problems(problems, build.settings.root)
    if problems:
        raise click.ClickException(f"Tierbook found {report.count(problems)} in the readers' Python.")
    runs = f"{len(work)} {'piece' if len(work) == 1 else 'pieces'} of code"
    click.echo(f"No problems. The readers' Python ran {runs} and agrees with the build.")


def _run(work: list[tuple[Tasks, Task]], build: Build) -> Iterator[Problem]:
    progress = report.Progress("Checking in the readers' Python")
    answers = responses(build.settings, build.pack, [task.request or {} for _, task in work])
    for done, ((tasks, task), response) in enumerate(zip(work, answers, strict=True), 1):
        progress(done, len(work), str(task.location))
        yield from _compare(tasks, task, response)


def _compare(tasks: Tasks, task: Task, response: Json) -> Iterator[Problem]:
    if "error" in response:
        yield tasks.problem(response["error"], task, "this fails in the readers' Python: ")
    else:
        for difference in differences(task.outcome.value or {}, response):
            yield Problem(task.location, difference)
