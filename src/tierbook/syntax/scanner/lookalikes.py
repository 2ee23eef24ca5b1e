"""Telling formulas from the ordinary text that has the same signs."""

import re

TEX_SIGN = re.compile(r"[\\^_={}+<>]")
WORD = re.compile(r"[^\W\d_]{3}")
# Inside "$5 (in US$)", '"$5" or "$x"' and "$5 a head, paid in AU$".
PRICE_AND_WORDS = re.compile(r"""\d[\d.,]*[kKmM]?(?:["”].*|[ ,;)].*\b[A-Z]{2,3})""", re.DOTALL)
# Inside "$a=$b", "$dir/$file" and "$5–$x": no formula ends with such a sign.
UNFINISHED = re.compile(r"""[\w{].*(?<![\\^_])[/–:,.;=_"-]""", re.DOTALL)
# Inside "$ n $" and "$ y = 2x + 1 $", as notebooks have them.
LETTERS_AND_SIGNS = re.compile(
    r" [a-zA-Z](?: |(?=.*[=+<>(])(?!.*[a-zA-Z]{3})(?![a-zA-Z])[ a-zA-Z\d.,=+<>()/-]+)"
)


def is_price(before: str, inside: str, after: str) -> bool:
    """Whether two dollar signs are money or shell variables, and not the ends of a formula."""
    if after[:1].isdigit() or after == "{=" or (before.isalpha() and inside[0].isdigit()):
        return True
    if inside[0].isspace() and inside[-1].isspace():
        is_tex = re.search(r"\\[a-zA-Z]|\w[_^][\w{]", inside) or LETTERS_AND_SIGNS.fullmatch(inside)
        return not is_tex or "|" in inside
    if inside[0].isspace() or (inside[-1].isspace() and not inside.endswith("\\ ")):
        return True
    if inside[0].isdigit() and inside[-1] in "([" and after[:1].strip():
        return True  # $5 ($x$ each)
    if not TEX_SIGN.search(inside) and PRICE_AND_WORDS.fullmatch(inside) and re.search(r'[a-z]{2}|"', inside):
        return True
    starts_variable = after[:1].isalpha() or after[:1] in ("_", "{")
    return starts_variable and (inside[-1] in "/–:-" or bool(UNFINISHED.fullmatch(inside)))


def is_words(text: str) -> bool:
    r"""Whether the inside of `\(…\)`, `\[…\]` or `$$…$$` reads as prose, or has nothing to read."""
    return not TEX_SIGN.search(text) and (bool(WORD.search(text)) or not re.search(r"\w", text))
