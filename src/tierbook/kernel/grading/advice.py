"""An error in a reader's code: its traceback, with only their own lines, and which plain words suit it."""

import builtins
import re
import sys
from itertools import groupby

from tierbook.kernel.code import Namespace
from tierbook.kernel.errors import Frame, describe
from tierbook.kernel.protocol import Json

MOST_FRAMES = 8
LONGEST_MESSAGE = 2000
OTHER_CODE = ("<cell ", "<part ")  # that the reader can edit too

# The first row whose class is among the error's, and whose pattern is in its message, names the words.
ADVICE = (
    ("IndentationError", "", "indentation"),
    ("SyntaxError", "invalid (non-printable )?character", "character"),
    ("SyntaxError", "expected ':'", "colon"),
    ("SyntaxError", "never closed|unmatched|does not match", "bracket"),
    ("SyntaxError", "unterminated", "quote"),
    ("SyntaxError", "'=='", "equals"),
    ("SyntaxError", "", "syntax"),
    ("UnboundLocalError", "", "unbound"),
    ("NameError", "", "name"),
    ("Exception", "ellipsis", "unfinished"),
    ("Exception", "NoneType", "none"),
    ("TypeError", r"for \^|bitwise_xor", "power"),
    ("TypeError", "not callable", "call"),
    ("TypeError", "positional argument|keyword argument", "arguments"),
    ("TypeError", "'str'|concatenate str", "text"),
    ("TypeError", "", "type"),
    ("ZeroDivisionError", "", "zero"),
    ("IndexError", "", "index"),
    ("ZoneInfoNotFoundError", "tzdata", "zones"),
    ("KeyError", "", "key"),
    ("AttributeError", "", "attribute"),
    ("ModuleNotFoundError", "", "module"),
    ("RuntimeError", "start new thread", "threads"),
    ("FileNotFoundError", "", "file"),
    ("RecursionError", "", "recursion"),
    ("MemoryError", "", "memory"),
    ("ValueError", "array is too big|Maximum allowed", "memory"),
    ("ValueError", "broadcast|mismatch in its core|not aligned", "shapes"),
    ("ValueError", "truth value of an array", "truth"),
    ("ValueError", "invalid literal|could not convert string", "conversion"),
)


def explain(error: BaseException, role: str, namespace: Namespace) -> Json:
    described, own = describe(error), f"<{role}>"
    frames = [frame for frame in described["frames"] if frame["file"].startswith((own, *OTHER_CODE))]
    lines = [frame["line"] for frame in frames if frame["file"] == own]
    frames = [frame for frame, _ in groupby(frames)][-MOST_FRAMES:]
    message = described["message"][:LONGEST_MESSAGE]
    kinds = {kind.__name__ for kind in type(error).__mro__}
    advice = next((key for kind, text, key in ADVICE if kind in kinds and re.search(text, message)), None)
    values: dict[str, str] = {}
    if advice == "name" and (meant := _meant(getattr(error, "name", None) or "", namespace)):
        advice, values = "spelling", {"name": meant}
    if advice == "syntax" and frames and frames[-1]["text"].startswith(("%", "!")):
        advice = "magic"
    if advice != "zones" and (module := described.get("lacking")):
        meant = None if module in sys.stdlib_module_names else _meant_module(module)
        advice, values = ("module_spelling", {"name": meant}) if meant else ("lacking", {"name": module})
    if advice == "zones":
        message = message.partition(". \\n")[0].lstrip("\"'")  # Pyodide's own advice does not work here.
    summary = f"{described['type']}: {message}" if message else described["type"]
    return {
        "type": described["type"],
        "traceback": "".join(_place(frame, own) for frame in frames) + summary,
        "line": lines[-1] if lines else None,
        "advice": advice and {"key": f"advice.{advice}", "values": values},
    }


def _place(frame: Frame, own: str) -> str:
    home = "" if frame["file"] == own else f"{frame['file'][1:-1]}, "
    function = f", in {frame['function']}" if frame["function"] not in ("", "<module>") else ""
    return f"{home}line {frame['line']}{function}\n    {frame['text'][:200]}\n"


def _meant_module(name: str) -> str | None:
    from difflib import get_close_matches
    from pathlib import Path

    folders = (Path(folder) for folder in sys.path if folder and Path(folder).is_dir())
    known = {path.name.partition(".")[0] for folder in folders for path in folder.iterdir()}
    return next(iter(get_close_matches(name[:100], known - {name}, n=1, cutoff=0.8)), None)


def _meant(name: str, namespace: Namespace) -> str | None:
    from difflib import get_close_matches

    known = {known.lower(): known for known in (*vars(builtins), *namespace) if not known.startswith("_")}
    close = get_close_matches(name.lower()[:100], known, n=1, cutoff=0.75)
    return known[close[0]] if close else None
