"""The interface's words, by key, with `{name}` where a value goes."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path

import yaml

BLANK = re.compile(r"\{(\w+)\}")


@cache
def english() -> dict[str, str]:
    words: dict[str, str] = yaml.load(Path(__file__).with_suffix(".yml").read_bytes(), yaml.CSafeLoader)
    return words


def translation(language: str) -> dict[str, str]:
    """For a code of Material's, such as `pt-BR`. A language that we lack has no words."""
    is_traditional = language in ("zh-TW", "zh-Hant")
    files = {file.stem: file for file in Path(__file__).with_name("translations").glob("*.yml")}
    file = None if is_traditional else files.get(re.split("[-_]", language)[0])
    return yaml.load(file.read_bytes(), yaml.CSafeLoader) if file else {}


class Words:
    def __init__(self, translations: Mapping[str, str] | None = None) -> None:
        self.table = {**english(), **(translations or {})}

    def text(self, key: str, /, **values: object) -> str:
        return BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), self.table[key])

    def html(self, key: str, /, **values: object) -> str:
        return escape(self.text(key, **values))
