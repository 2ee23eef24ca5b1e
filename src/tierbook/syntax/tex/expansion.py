"""Expands macros and rewrites, within limits, into tokens that math-core can take safely."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tierbook.syntax.tex.errors import TexError
from tierbook.syntax.tex.library import COMMANDS
from tierbook.syntax.tex.rewrites import REWRITES
from tierbook.syntax.tex.tokens import Reader, Token, Tokens, arity, fill, is_command, spell, tokenise

MAX_LENGTH = 20_000  # characters as typed
MAX_EXPANDED = 200_000  # tokens that expansions put back
MAX_DEPTH = 50
# math-core recurses on each command of a run such as \sqrt\sqrt…, and overflows the stack on thousands.
MAX_RUN = 400

DEFINERS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\let", r"\DeclareMathOperator"}
FONT_SWITCHES = {r"\rm", r"\bf", r"\it", r"\sf", r"\tt", r"\cal"}
TAKES_TWO = re.compile(r"\\([dtc]?frac|[dt]?binom|overset|underset|stackrel)")
TAKES_ONE = re.compile(
    r"[_^]|\\(sqrt|(wide)?(hat|tilde|check)|bar|vec|d+ot|(over|under)(line|brace|\w+arrow)|boxed|[bx]?cancel"
    r"|math(rm|bf|it|sf|tt|bb|cal|scr|frak)|boldsymbol|bm|[hv]?phantom|pmod|x\w+arrow)"
)
OPENERS = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
CLOSERS = {closer: opener for opener, closer in OPENERS.items()}


class Macro(NamedTuple):
    body: str
    arity: int
    default: Tokens | None = None  # of an optional first argument
    final: bool = False


LIBRARY = {name: Macro(body, arity(body), final=True) for name, body in COMMANDS.items()}


@dataclass
class Group:
    opener: Token
    follows: str  # the token before the opener
    commands: int = 0  # in the current cell


class Expansion:
    def __init__(self, tex: str, macros: Mapping[str, Macro]) -> None:
        if len(tex) > MAX_LENGTH:
            raise TexError(f"the formula is longer than {MAX_LENGTH:,} characters; split it", 0)
        self.reader = Reader(tokenise(tex))
        self.macros = macros
        self.tokens: Tokens = []
        self.groups = [Group(Token("", 0), "")]
        self.last = self.before_last = ""  # a group counts as one
        self.loose: set[str] = set()  # & and \\ outside any environment

    def _run(self) -> None:
        budget = MAX_EXPANDED
        while self.reader.rest:
            token = self.reader.rest.pop()
            expanded = None if token.final or token.text[0] != "\\" else self._expand(token)
            if expanded is None:
                self._emit(token)
                continue
            budget -= len(expanded) + 10
            if budget < 0:
                raise TexError("the macros here expand without end; does one use itself?", token.offset)
            self.reader.put_back(expanded)

    def formula(self) -> Tokens:
        tokens = self.tokens
        self._run()
        if len(self.groups) > 1:
            raise self._unclosed()
        if "\\\\" not in self.loose:
            return tokens
        rows = "aligned" if "&" in self.loose else "gathered"
        return fill(rf"\begin{{{rows}}}#1\end{{{rows}}}", tokens[0], [tokens])

    def _expand(self, token: Token) -> Tokens | None:
        if macro := self.macros.get(token.text) or LIBRARY.get(token.text):
            arguments = []
            if macro.default is not None:
                given = self.reader.optional()
                arguments.append(macro.default if given is None else given)
            arguments += [self.reader.argument(token) for _ in range(macro.arity - len(arguments))]
            body = fill(macro.body, token, arguments, final=macro.final)
            # In \sqrt\total the root covers all that \total stands for.
            return fill("{#1}", token, [body]) if len(body) > 1 and self._wants_argument() else body
        if token.text in FONT_SWITCHES and self.last in ("_", "^"):  # MathJax reads x_\rm{a} so.
            return fill(rf"{{\math{token.text[1:]}{{#1}}}}", token, [self.reader.argument(token)])
        if token.text in REWRITES:
            return REWRITES[token.text](token, self.reader)
        if token.text in DEFINERS:
            self._define(token)
            return []
        return None

    def _wants_argument(self) -> bool:
        return bool(
            TAKES_ONE.fullmatch(self.last)
            or TAKES_TWO.fullmatch(self.last)
            or TAKES_TWO.fullmatch(self.before_last)
        )

    def _define(self, definer: Token) -> None:
        reader = self.reader
        star = "*" * reader.accept("*")
        name = spell(reader.argument(definer))
        if not re.fullmatch(r"\\[a-zA-Z]+", name):
            raise TexError(f"{definer.text} must be followed by a command's name", definer.offset)
        reader.accept("=")
        while reader.peek().startswith("#"):
            reader.rest.pop()
        count, default = spell(reader.optional() or []), reader.optional()
        body = "".join(token.text + " " * is_command(token) for token in reader.argument(definer))
        if definer.text == r"\DeclareMathOperator":
            body = rf"\operatorname{star}{{{body}}}"
        takes = int(count) if re.fullmatch("[0-9]", count) else arity(body)
        self.macros = {**self.macros, name: Macro(body, takes, default)}

    def _emit(self, token: Token) -> None:
        self.tokens.append(token)
        text, group = token.text, self.groups[-1]
        if text == " ":
            return
        self.before_last, self.last = self.last, text
        if text in OPENERS:
            self.groups.append(Group(token, self.before_last, group.commands))
        elif text in CLOSERS:
            if group.opener.text != CLOSERS[text]:
                stray = TexError(f"this {text} has no {CLOSERS[text]} before it", token.offset)
                raise self._unclosed() if any(g.opener.text == CLOSERS[text] for g in self.groups) else stray
            self.before_last = self.groups.pop().follows
        elif text in ("&", "\\\\"):
            if group.opener.text not in ("", r"\begin"):
                closer = OPENERS[group.opener.text]
                raise TexError(
                    rf"{text} cannot stand between {group.opener.text} and {closer}; close that first, "
                    r"or put the rows in \begin{aligned}…\end{aligned}",
                    token.offset,
                )
            group.commands = self.groups[-2].commands if group.opener.text else 0
            if not group.opener.text:
                self.loose.add(text)
        elif text[0] == "\\":
            group.commands += 1
        if len(self.groups) > MAX_DEPTH + 1:
            raise TexError(f"the formula nests more than {MAX_DEPTH} deep; simplify it", token.offset)
        if group.commands > MAX_RUN:
            raise TexError(f"one row has more than {MAX_RUN} commands; split it", token.offset)

    def _unclosed(self) -> TexError:
        opener = self.groups[-1].opener
        return TexError(f"this {opener.text} is never closed; add {OPENERS[opener.text]}", opener.offset)
