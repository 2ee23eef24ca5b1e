"""The options of blocks and fences."""

import re
from collections.abc import Sequence

import yaml

from tierbook.syntax.scanner.nodes import Block, Flaw, Line, Option

OPTION = re.compile(r"([\w-]+)[ ]*:(.*)")
QUOTED = re.compile(r'"(?:[^"\\]|\\["\\])*"' + r"|'(?:[^']|'')*'")
COMMENTED = re.compile(r"(\S+)\s+#.*")
FENCE_WORD = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


def read_block_options(block: Block, lines: Sequence[Line]) -> None:
    """Every option is text, so unlike YAML a colon or `{= x}` in one needs no quotes."""
    parts: dict[str, list[Line]] = {}
    current: list[Line] | None = None
    margin = _margin(lines[0].text) if lines else 0
    for text, location in lines:
        option = OPTION.fullmatch(text.strip()) if _margin(text) <= margin + 1 else None
        if option:
            if option[1] in parts:
                block.option_flaws.append(
                    Flaw(location, f"the option '{option[1]}' is given twice; keep one")
                )
            current = parts[option[1]] = [Line(option[2], location)]
        elif current and _margin(text) > margin:
            current.append(Line(text, location))
        elif not text.lstrip().startswith("#"):
            advice = "write 'name: value', indent a long value further, and don't indent the block's body"
            block.option_flaws.append(Flaw(location, f"this line is not an option; {advice}"))
    for name, value in parts.items():
        text = re.sub(r"^[>|][+-]?(?: |$)", "", " ".join(line.text.strip() for line in value)).strip()
        if name != "alt" and (commented := COMMENTED.fullmatch(text)):
            text = commented[1]
        is_quoted = text.isprintable() and QUOTED.fullmatch(text)
        block.options[name] = Option(yaml.safe_load(text) if is_quoted else text, value[0].location)


def read_fence_info(info: str) -> tuple[str, str, dict[str, str]]:
    """A fence's language, role and options."""
    info = re.sub(r"^\s*\{\s*\.?(.*)\}\s*$", r"\1", info)  # {.python setup}
    language, rest, *_ = (*re.split(r"[\s,]+", info.strip(), maxsplit=1), "", "")
    words = list(FENCE_WORD.finditer(rest))
    # The first bare word, unless that is a file's name, as in `python setup.py`.
    bare = next((word for word in words if word.lastindex == 1), None)
    role = bare[1] if bare and "." not in bare[1] else ""
    words = [word for word in words if word is not bare or not role]
    language = "python" if language.lower() in ("py", "python", "python3") else language
    return language, role, {word[1]: word[2] or word[3] or word[4] or "" for word in words}


def _margin(text: str) -> int:
    return len(text) - len(text.lstrip())
