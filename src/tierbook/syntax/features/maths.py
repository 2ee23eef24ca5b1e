"""Formulas: values put in, displays numbered, and TeX typeset by the build."""

import re
from dataclasses import replace
from functools import partial
from html import escape

from tierbook.course.documents import Label
from tierbook.course.problems import Location, near_match
from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output, Render
from tierbook.syntax.scanner.expressions import Value, values_in_tex
from tierbook.syntax.scanner.marks import Dollar, Formula
from tierbook.syntax.tex import TexError
from tierbook.syntax.tex.rows import split_rows
from tierbook.syntax.tex.splicing import VALUE, Misreading, as_text, splice

LONGEST = 20_000
NUMBERING = re.compile(r"\\(label|tag\*?) *\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eqref|ref) *\{([^{}]*)\}")
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|def|let|DeclareMathOperator)\b")
NUMBERS_ITS_ROWS = re.compile(r"\\begin\{(?:align|alignat|flalign|gather|eqnarray)\*?\}")
ROW = "\ue000"
WITH_PUNCTUATION = re.compile(r"(<math\b.*?</math>)([.,;:?!)”]*)", re.DOTALL)


def _formula(formula: Formula, draft: Draft) -> str:
    is_ours = draft.settings.typeset_maths and (draft.uses_format or not formula.is_doubtful)
    if not is_ours and not (formula.closing and "\\label" in formula.tex):
        return _for_other_renderer(formula, draft)
    if not formula.closing:
        message = f"this {formula.opening} is never closed; end the formula before the next blank line"
        draft.problem(formula.location, message)
        return ""
    if len(formula.tex) > LONGEST:
        draft.problem(formula.location, f"a formula has at most {LONGEST:,} characters; split it")
        return ""
    if draft.settings.typeset_maths and DEFINITION.search(formula.tex) and _take_definitions(formula, draft):
        return draft.span(lambda out: "")
    if reference := REFERENCE.fullmatch(formula.tex.strip()):
        return draft.span(lambda out: _linked_reference(reference, formula.location, out))
    rows = _numbered_rows(formula, draft)
    tex, labels, own_tag = (rows.tex, [], "") if rows else _take_numbering(formula, draft)
    pieces, typesetter = _pieces(tex, formula.location, draft), draft.typesetter

    def source(out: Output) -> str:
        return "".join(piece if isinstance(piece, str) else piece(out) for piece in pieces)

    def typeset(out: Output, plain: bool = False) -> str:
        complete = REFERENCE.sub(lambda reference: _reference(reference, formula.location, out), source(out))
        if not draft.settings.typeset_maths:
            return "" if plain else tag("span", escape(rf"\[{complete}\]"), class_="arithmatex")
        try:
            if plain:
                return typesetter.plain(rows.as_tex(complete, out) if rows else complete)
            mathml = typesetter.mathml(complete, formula.display)
        except TexError as error:
            line = formula.location.line + complete.count("\n", 0, error.offset)
            out.problem(Location(formula.location.path, line), f"bad TeX: {error.message}")
            return ""
        if rows:
            mathml, complete = rows.as_mathml(mathml, out), rows.as_tex(complete, out)
        out.formulas[mathml] = partial(typesetter.expanded, complete)
        return mathml

    def render(out: Output) -> str:
        if rows:
            body = tag("span", typeset(out), class_="tb-equation__body")
            return tag("span", body, class_="tb-equation tb-equation--rows")
        return _display(typeset(out), labels, own_tag, out) if formula.display else typeset(out)

    return draft.span(render, lambda out: typeset(out, plain=True))


def _take_definitions(formula: Formula, draft: Draft) -> bool:
    """A formula of definitions alone serves the rest of its page. In a notebook, any definition does."""
    try:
        typesetter, is_empty = draft.typesetter.after(formula.tex)
    except TexError:
        return False  # Typesetting it reports that.
    if is_empty or draft.follows_github:
        draft.typesetter = typesetter
    return is_empty


class _Rows:
    """A display whose rows have their own numbers. In `tex`, each such row ends with a marker."""

    def __init__(self, tex: str, numbered: list[tuple[list[Label], str]]) -> None:
        self.tex, self.numbered = tex, numbered

    def _number(self, index: str, out: Output) -> str:
        return _number(*self.numbered[int(index)], out)

    def as_tex(self, tex: str, out: Output) -> str:
        return re.sub(
            rf"\\text\{{{ROW}(\d+)\}}", lambda row: rf"\qquad{as_text(self._number(row[1], out))}", tex
        )

    def as_mathml(self, mathml: str, out: Output) -> str:
        def number(row: re.Match[str]) -> str:
            first, *others = [label.id for label in self.numbered[int(row[1])][0]] or [""]
            text = escape(self._number(row[1], out)) + "".join(tag("span", id=id) for id in others)
            return tag("span", text, class_="tb-equation__row", id=first or None)

        return re.sub(rf"{ROW}(\d+)", number, mathml)


def _numbered_rows(formula: Formula, draft: Draft) -> _Rows | None:
    """One label on an environment such as `aligned` numbers the whole of it, as in LaTeX."""
    marks = len(NUMBERING.findall(formula.tex)) if formula.display and draft.settings.typeset_maths else 0
    opening, rows, closing = split_rows(formula.tex) if marks else ("", [], "")
    is_by_row = marks > 1 or bool(NUMBERS_ITS_ROWS.search(opening))
    if len(rows) < 2 or not is_by_row or NUMBERING.search(opening + closing):
        return None
    numbered: list[tuple[list[Label], str]] = []
    line = formula.location.line + opening.count("\n")
    for index, row in enumerate(rows):
        location, line = Location(formula.location.path, line), line + row.count("\n")
        tex, labels, own_tag = _take_numbering(replace(formula, tex=row, location=location), draft)
        if labels or own_tag:
            rows[index] = rf"{tex}\text{{{ROW}{len(numbered)}}}"
            numbered.append((labels, own_tag))
    return _Rows(opening + "\\\\".join(rows) + closing, numbered)


def _take_numbering(formula: Formula, draft: Draft) -> tuple[str, list[Label], str]:
    found = list(NUMBERING.finditer(formula.tex))
    own_tag = ", ".join(match[2] for match in found if match[1] != "label")
    labels = []
    for match in found:
        location = Location(
            formula.location.path, formula.location.line + formula.tex.count("\n", 0, match.start())
        )
        if not formula.display:
            draft.problem(location, f"\\{match[1]} needs a display; put the formula between $$ and $$")
        elif match[1] == "label":
            labels.append(draft.label(match[2].strip(), "equation", location, own_tag))
    return NUMBERING.sub("", formula.tex), labels, own_tag


def _number(labels: list[Label], own_tag: str, out: Output) -> str:
    numbers = [out.number(label) for label in labels]
    number = own_tag or "–".join(dict.fromkeys(numbers[:1] + numbers[-1:]))
    return number and f"({number})"


def _display(maths: str, labels: list[Label], own_tag: str, out: Output) -> str:
    number = _number(labels, own_tag, out)
    content = tag("span", maths, class_="tb-equation__body")
    if number:
        content += tag("span", escape(number), class_="tb-equation__number")
    for label in labels[1:]:
        content += tag("span", id=label.id)
    return tag("span", content, class_="tb-equation", id=labels[0].id if labels else None)


def _linked_reference(reference: re.Match[str], location: Location, out: Output) -> str:
    number = escape(_referred_number(reference, location, out))
    if not (label := out.course.labels.get(reference[2])):
        return number
    href = out.href(out.course.documents[label.source], label.id)
    return tag("a", number, class_="tb-reference tb-reference--number", href=href, data_tb_preview=True)


def _reference(reference: re.Match[str], location: Location, out: Output) -> str:
    return as_text(_referred_number(reference, location, out))


def _referred_number(reference: re.Match[str], location: Location, out: Output) -> str:
    label = out.course.labels.get(reference[2])
    if not label:
        out.problem(location, f"unknown id '{reference[2]}'{near_match(reference[2], out.course.labels)}")
        return "?"
    return f"({out.number(label)})" if reference[1] == "eqref" else out.number(label)


def _pieces(tex: str, location: Location, draft: Draft) -> list[str | Render]:
    def value_as_tex(value: Value, before: str, after: str) -> Render:
        role = draft.values.add(value)

        def render(out: Output) -> str:
            text = draft.values.text(role, out)
            try:
                return (
                    splice(text, "+" in value.spec, before, after, draft.settings.macros) if text else "{0}"
                )
            except Misreading as misreading:
                out.problem(value.location, f"{{= {value.expression}}} cannot stand here: {misreading}")
                return "{0}"

        return render

    pieces: list[str | Render] = []
    position, before = 0, ""
    for start, end, value in values_in_tex(tex, location):
        before += tex[position:start]
        pieces += [tex[position:start], value_as_tex(value, before, tex[end:])]
        position, before = end, before + VALUE
    return [*pieces, tex[position:]]


def _for_other_renderer(formula: Formula, draft: Draft) -> str:
    """The formula as typed, apart from its values."""

    def value(piece: Render) -> str:
        return draft.span(lambda out: escape(piece(out)))

    pieces = _pieces(formula.tex, formula.location, draft)
    tex = "".join(piece if isinstance(piece, str) else value(piece) for piece in pieces)
    return tex if formula.is_environment else f"{formula.opening}{tex}{formula.closing}"


def _dollar(dollar: Dollar, draft: Draft) -> str:
    return draft.span(lambda out: "$") if draft.settings.typeset_maths else r"\$"


def _keep_punctuation(html: str, draft: Draft, out: Output) -> str:
    """Browsers break a line at either end of a formula, even beside a comma or a bracket."""

    pieces = WITH_PUNCTUATION.split(html)
    for index in range(1, len(pieces), 3):
        before, formula, after = pieces[index - 1 : index + 2]
        opening = before[-1] if before.endswith(("(", "“")) else ""
        if opening or after:
            unbroken = tag("span", opening + formula + after, class_="tb-unbroken")
            pieces[index - 1 : index + 2] = before.removesuffix(opening), unbroken, ""
    return "".join(pieces)


FEATURE = Feature(marks={Formula: _formula, Dollar: _dollar}, polish=_keep_punctuation)
