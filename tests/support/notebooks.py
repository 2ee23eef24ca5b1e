"""Notebooks for tests, saved as Jupyter saves them."""

import json
import textwrap


def _cell(kind, source, metadata, **rest):
    lines = textwrap.dedent(source).removeprefix("\n").splitlines(keepends=True)
    return {"cell_type": kind, "metadata": metadata, **rest, "source": lines}


def code(source, *tags, outputs=(), **metadata):
    return _cell(
        "code", source, {"tags": list(tags), **metadata}, execution_count=None, outputs=list(outputs)
    )


def prose(source, *tags, **rest):
    return _cell("markdown", source, {"tags": list(tags)}, **rest)


def raw(source):
    return _cell("raw", source, {})


def notebook(*cells, language="python"):
    kernel = {"display_name": language, "language": language, "name": language}
    content = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, indent=1, ensure_ascii=False).encode()


def line_of(data, text):
    return data[: data.index(text.encode())].count(b"\n") + 1
