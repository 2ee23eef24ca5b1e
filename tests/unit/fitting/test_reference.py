"""The guide's page on `fitting` is true and complete."""

import re
from pathlib import Path

import fitting

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "guide" / "fitting.md").read_text(encoding="utf-8")


def test_the_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(DOCS)
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    assert "Least-squares fit" in capsys.readouterr().out


def test_every_function_is_described():
    assert [name for name in fitting.__all__ if name.islower() and f"`{name}(" not in PAGE] == []
