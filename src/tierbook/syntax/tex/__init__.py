"""TeX to MathML, and to plain text."""

import html
import re
from collections.abc import Mapping

from math_core import LatexError, LatexToMathML

from tierbook.syntax.tex.errors import MacroError, TexError

__all__ = ["MacroError", "TexError", "Typesetter"]


class Typesetter:
    def __init__(self, macros: Mapping[str, str]) -> None:
        try:
            self._converter = LatexToMathML(macros=dict(macros), fancy_error=False)
        except LatexError as error:
            index, _, message = str(error).split(":", 2)
            raise MacroError(list(macros)[int(index.removeprefix("macro"))], message.strip()) from None

    def mathml(self, tex: str, display: bool) -> str:
        try:
            return self._converter.convert_with_local_state(tex, displaystyle=display)
        except LatexError as error:
            offset, message = str(error).split(": ", 1)
            raise TexError(message, int(offset)) from None

    def plain(self, tex: str) -> str:
        return html.unescape(re.sub("<[^>]*>", "", self.mathml(tex, False)))
