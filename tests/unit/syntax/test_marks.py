import pytest

from tierbook.syntax.scanner.expressions import Value, values_in_tex
from tierbook.syntax.scanner.lines import locate_lines
from tierbook.syntax.scanner.marks import Cite, Formula, Link, read_marks
from tierbook.syntax.scanner.nodes import Block, Heading, Prose
from tierbook.syntax.scanner.structure import scan


def marks(text):
    def walk(nodes):
        for node in nodes:
            if isinstance(node, Block):
                yield from walk(node.children)
            elif isinstance(node, Prose | Heading):
                yield from (part for part in read_marks(node.lines) if not isinstance(part, str))

    return list(walk(scan(locate_lines(text.split("\n"), text, "page.md"))))


@pytest.mark.parametrize(
    "text",
    [
        "From $25 to $34, or $25,000 to $34,000.",
        "It costs $5-$10, or $5–$10, or $5/$6.",
        "US$5 and AU$7",
        "5$ or 6$",
        "| $5 | $6 |\n| $ | $ |",
        "Set $HOME/$USER and $PATH:$PWD.",
        "$5 today\n\nand 6$ tomorrow",
        "`$x$`, ``[S:49:80] ` {= x}``, <code>$y$</code>",
        "```\n## L1\n$x$ [S:49:80] {= x}\n```",
        "~~~text\n```\n$x$\n~~~",
        "> ```\n> $x$\n> ```",
        "Text.\n\n    $x$ [S:49:80]\n\n    {= x}",
        "- item\n\n        $x$",
        "<!--\n$x$\n\n[S:1]\n-->",
        "a <!-- $x$ --> b",
        "<pre>\n\n$x$\n</pre>",
        "[a](https://example.org/$x$) and <https://example.org/$y$>",
        r"\[sic\] and \[S:49:80\] and \{= x}",
        "{==critic==}",
        "x[s:e] and [Smith] and [S: a title](other.md)",
        "[text](other.md#id) and ![](#id) and [button](#id){ .md-button }",
    ],
)
def test_text_and_code_hold_no_marks(text):
    assert marks(text) == []


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$x$ and $2x$ and the $n$th", ["x", "2x", "n"]),
        ("It costs $5, so $x$ falls.", ["x"]),
        ("It costs $5 ($x$ each).", ["x"]),
        (r"\(a\) and \[ b \] and $$c$$", ["a", " b ", "c"]),
        ("H$_2$O", ["_2"]),
        (r"$ \alpha $", [r" \alpha "]),
        (r"$\$5$", [r"\$5"]),
        (r"$a \text{ if $b$}$", [r"a \text{ if $b$}"]),
        ("- item\n\n    $x$", ["x"]),
        ("!!! note\n\n    $x$\n\n    - a\n\n        $y$", ["x", "y"]),
        ("> $$\n> a\n> $$", ["\na\n"]),
        ("$$\na\n=\nb\n$$", ["\na\n=\nb\n"]),
        ("\\[\na \\\\[2pt] b\n\\]", ["\na \\\\[2pt] b\n"]),
        ("\\begin{align}\na\n\\end{align}", ["\\begin{align}\na\n\\end{align}"]),
        ("if a <b and $c>d$", ["c>d"]),
    ],
)
def test_formulas_are_found(text, formulas):
    assert [mark.tex for mark in marks(text) if isinstance(mark, Formula)] == formulas


@pytest.mark.parametrize(
    ("text", "expression", "conversion", "spec"),
    [
        ("{= fit.r2:.3f}", "fit.r2", "", ".3f"),
        ("{=x}", "x", "", ""),
        ("{= x[1:3] }", "x[1:3]", "", ""),
        ("{= {'a': 1}['a']:d}", "{'a': 1}['a']", "", "d"),
        ("{= f('}:')!r}", "f('}:')", "r", ""),
        ("{= x != y}", "x != y", "", ""),
        ("{= x:.{n}f}", "x", "", ".{n}f"),
        ("{= a +\nb}", "a + b", "", ""),
    ],
)
def test_values_split_as_in_an_f_string(text, expression, conversion, spec):
    [value] = marks(text)
    assert (value.expression, value.conversion, value.spec) == (expression, conversion, spec)


def test_prices_made_of_values_stay_text():
    assert [type(mark) for mark in marks("${= low}-${= high}, or ${= low} to ${= high}")] == [Value] * 4


def test_an_equals_sign_in_braces_can_be_tex():
    tex = r"a{=}b + \underbrace{x}_{=0} + \underbrace{y}_{=n} + z_{= \alpha} + x^{= k} + {=fit.slope}"
    [formula] = marks(f"${tex}$")
    assert [value.expression for *_, value in values_in_tex(tex, formula.location)] == ["k", "fit.slope"]


def test_marks_have_their_own_lines():
    found = marks("One [S:48:6] [S:48:4]\n$$\nx\n$$ and [a\n$b$](term:c)\n\n{= d}")
    assert [(type(mark), mark.location.line) for mark in found] == [
        (Cite, 1),
        (Cite, 1),
        (Formula, 2),
        (Link, 4),
        (Value, 7),
    ]
