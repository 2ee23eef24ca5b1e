"""The rows of a display."""

import re

WHOLE = re.compile(r"(\s*\\begin\{(\w+\*?)\})(.*)(\\end\{\2\}[\s.,]*)", re.DOTALL)
TOKEN = re.compile(r"\\(?:begin|end)\b|\\.|[{}]", re.DOTALL)
DEPTHS = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}


def split_rows(tex: str) -> tuple[str, list[str], str]:
    """What opens the environments round all the rows, the rows, and what closes them."""
    rows, start, depth = [], 0, 0
    for token in TOKEN.finditer(tex):
        depth += DEPTHS.get(token[0], 0)
        if token[0] == "\\\\" and not depth:
            rows.append(tex[start : token.start()])
            start = token.end()
    if not rows and (whole := WHOLE.fullmatch(tex)) and tex.count(r"\begin") < 50:
        opening, rows, closing = split_rows(whole[3])
        return whole[1] + opening, rows, closing + whole[4]
    return "", [*rows, tex[start:]], ""
