"""The TeX of a BibTeX field as text. A command that we do not know keeps its words."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import urlsplit

from tierbook.syntax.page.html import tag

GROUP = r"\{((?:[^{}]|\{[^{}]*\})*+)\}"
LINK = re.compile(rf"\\url *{GROUP}|\\href *{GROUP} *{GROUP}|(https?://[^\s{{}}]*[^\s{{}}.,;)])")
COMMAND = re.compile(r"\\([a-zA-Z]+)( *\{(?!\}))?")
# Commands that change only the type, and print nothing themselves.
STYLES = re.compile(
    r"em|it|bf|sc|sl|tt|rm|sf|relax|protect|ensuremath|normalfont|(?:it|sc|sl|up)shape|bfseries|(?:rm|sf|tt)family"
    r"|small|large|xspace|allowbreak|(?:text|math)(?:tt|sc|sf|sl|up|rm|it|bf|normal)|emph|mbox|footnote|unskip"
)
SILENT = re.compile(rf"\\(?:noopsort|sortname|hyphenation|index|label) *{GROUP}")
TEXTS = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "ConTeXt")},
    "LaTeXe": "LaTeX2ε",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textunderscore": "_",
    "textquotesingle": "'",
    "textquotedbl": '"',
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "slash": "/",
    # The astronomy journals, as NASA's ADS exports them.
    "aap": "Astronomy & Astrophysics",
    "aj": "The Astronomical Journal",
    "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters",
    "apjs": "The Astrophysical Journal Supplement Series",
    "araa": "Annual Review of Astronomy and Astrophysics",
    "mnras": "Monthly Notices of the Royal Astronomical Society",
    "nat": "Nature",
    "pasp": "Publications of the Astronomical Society of the Pacific",
    "prd": "Physical Review D",
    "prl": "Physical Review Letters",
}
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}


def verbatim(tex: str) -> str:
    """An address or a DOI, less the escapes that Mendeley and others add."""
    tex = re.sub(r"^\\url\{(.*)\}$", r"\1", tex.strip())
    return re.sub(r"\\(?=[_%&#~$])|[{}]", "", re.sub(r"\\textasciitilde *", "~", tex))


def web_address(tex: str) -> str:
    address = verbatim(tex)
    return (
        address
        if re.fullmatch(r"(?i)https?://[^\s/\[\]]+\S*", address) and not _is_malformed(address)
        else ""
    )


def _is_malformed(address: str) -> bool:
    try:
        urlsplit(address)
    except ValueError:
        return True
    return False


def html_of(tex: str) -> str:
    links: list[str] = []

    def set_aside(link: re.Match[str]) -> str:
        typed = link[1] or link[2] or link[4] or ""
        words, address = escape(text_of_tex(link[3]) if link[3] else verbatim(typed)), web_address(typed)
        links.append(tag("a", words, href=address) if address else words)
        return f"\ufdd0{len(links) - 1}\ufdd0"

    pieces = escape(text_of_tex(LINK.sub(set_aside, tex.replace("\ufdd0", "")))).split("\ufdd0")
    return "".join(
        links[int(piece)] if index % 2 and piece.isdigit() else piece for index, piece in enumerate(pieces)
    )


@lru_cache(maxsize=65536)
def text_of_tex(tex: str) -> str:
    tex = re.sub(rf"\\(?:enquote|mkbibquote) *{GROUP}", r"“\1”", tex)
    tex = re.sub(r"(?<!\\)(?:---?|``?|''|~)", lambda run: LIGATURES[run[0]], SILENT.sub("", tex))
    if not re.search(r"[\\$]", tex):
        return " ".join(re.sub("[{}]", "", tex).split())
    prepared = re.sub(r"(?<!\\)([%&])", r"\\\1", COMMAND.sub(_known_command, tex))
    if len(re.findall(r"(?<!\\)\$", prepared)) % 2:
        prepared = re.sub(r"(?<!\\)\$", r"\\$", prepared)
    try:
        text = _converter().latex_to_text(prepared)
    except Exception:  # pylatexenc raises whatever its own code meets, for a command with too few arguments.
        text = re.sub(r"[{}$\\]", "", tex)
    return " ".join(text.split())


def _known_command(command: re.Match[str]) -> str:
    name, brace = command[1], command[2] or ""
    if STYLES.fullmatch(name):
        return brace.lstrip() or r"\relax "
    if name in TEXTS:
        return f"{{\\{name}}}{brace}"  # The braces keep the space after it.
    if _converter().latex_context.get_macro_spec(name):
        return command[0]
    return brace or f"{{{name}}}"


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    context = get_default_latex_context_db()
    macros = [
        MacroTextSpec(name, lambda node, text=text: text) for name, text in {**TEXTS, "relax": ""}.items()
    ]
    context.add_context_category("bibtex", prepend=True, macros=macros)
    return LatexNodes2Text(latex_context=context)
