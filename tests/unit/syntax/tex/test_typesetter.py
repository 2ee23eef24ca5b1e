import html
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tierbook.syntax.tex import MacroError, TexError, Typesetter
from tierbook.syntax.tex.library import COMMANDS, ENVIRONMENTS
from tierbook.syntax.tex.rewrites import REWRITES

FORMULAS = Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines()
TEX = Typesetter({"RSS": r"\mathrm{RSS}", r"\total": "a+b", "vec": r"\mathbf{#1}", "lp": r"\left("})


def parse(mathml):
    return ElementTree.fromstring(re.sub(r"&[A-Z]\w+;", lambda name: html.unescape(name[0]), mathml))


@pytest.mark.parametrize("display", [False, True])
@pytest.mark.parametrize("tex", FORMULAS)
def test_what_authors_write_is_typeset_without_tex_or_numbers(tex, display):
    math = parse(TEX.mathml(tex, display))
    assert math.tag == "math"
    assert (math.get("display") == "block") == display
    assert not re.search(r"\\|\(1\)|\dpt|\[[tr]\]", "".join(math.itertext()) + TEX.plain(tex))


@pytest.mark.parametrize(
    "command", sorted(COMMANDS.keys() - {r"\centernot", r"\toprule", r"\midrule", r"\bottomrule"})
)
def test_every_added_command_is_typeset(command):
    assert "z" in TEX.plain(command + "{a}{b}{c} z")


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_every_environment_keeps_its_rows(name):
    argument = "{2}" if name.endswith("at") else "{c}" if "#1" in ENVIRONMENTS[name][0] else ""
    math = parse(TEX.mathml(rf"\begin{{{name}}}{argument} a \\ b \\ \end{{{name}}}", True))
    assert ["".join(row.itertext()) for row in math.iter("mtr")] == ["a", "b"]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\beta_1", "β₁"),
        (r"R^2 = 1 - \frac{\RSS}{n-2}", "R² = 1 − RSS/(n − 2)"),
        (r"\hat y_i = -2x", "y\u0302ᵢ = −2x"),
        (r"(\vec{X}^\top \vec X)^{-1}", "(XᵀX)⁻¹"),
        (r"\log x + \sin(y)", "log x + sin(y)"),
        (r"\alpha*x", "α∗x"),
        (r"S_{xy}", "S_xy"),
        (r"\text{<b>} \text{a_b & #1}", "<b>a_b & #1"),
        (r"\mbox{if $x>0$ only}", "if x > 0 only"),
        (r"\sqrt\total", "√(a + b)"),
        (r"\frac\total\total", "(a + b)/(a + b)"),
        (r"\frac{1}\total", "1/(a + b)"),
        (r"2\frac12 + \frac{1}{n}\sum x = \frac{r^2}{2s^2}", "2(1/2) + (1/n)∑x = r²/(2s²)"),
        (r"2\total", "2a + b"),
        (r"\lp x \right)", "(x)"),
        (r"\begin{matrix} a \\ [0, 1] \\[2pt] b \end{matrix}", "a; [0, 1]; b"),
        (r"\qty{3e-8}{\kilo\metre\per\second\squared}", "3 × 10⁻⁸ km/s²"),
        (r"\dv[2]{x}{t}", "d²x/dt²"),
        (r"\mathop{\arg\min}\limits_x", "arg minₓ"),
        ("a % why\n+ b", "a + b"),
    ],
)
def test_plain_text(tex, text):
    assert TEX.plain(tex) == text


def test_text_stays_text():
    math = parse(TEX.mathml(r'\text{<b style="color:#123">}', False))
    assert [element.tag for element in math.iter()] == ["math", "mtext"]
    assert "color:#123" in math[0].text


@pytest.mark.parametrize(
    ("tex", "culprit", "message"),
    [
        (r"αβ + \RSS + \alpah", r"\alpah", r"unknown command \alpah; did you mean '\alpha'?"),
        (r"\mbox{a} \RS", r"\RS", r"did you mean '\RSS'?"),
        (r"\substak{a}", r"\substak", r"did you mean '\substack'?"),
        (r"\vec{\qqqqqqq}", r"\qqqqqqq", "define it in the macros option"),
        (r"x \begin{alig}", r"\begin", "did you mean 'align'?"),
        (r"\frac{1}{2 + x", "{2", "never closed; add }"),
        (r"a} b", "}", "has no { before it"),
        (r"{\left( a}", r"\left", r"add \right"),
        (r"P(A & B)", "&", r"write \&"),
        (r"x^2^3", "^3", "group them with braces"),
        (r"95% + x", "%", r"write \%"),
        (r"\text{a \alpha}", r"\alpha", "works only in maths"),
        (r"\boxed{a \\ b}", "\\\\", "cannot stand between { and }"),
        (r"\eqref{eq-a}", r"\eqref", "[](#eq-a)"),
        (r"1 + \vec", r"\vec", "lacks an argument"),
    ],
)
def test_a_mistake_is_named_at_its_place(tex, culprit, message):
    with pytest.raises(TexError) as caught:
        TEX.mathml(tex, True)
    assert message in caught.value.message
    assert caught.value.offset == tex.index(culprit)


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\def\a{\a}\a", "without end"),
        (r"\def\a#1{\a{#1#1}}\a x", "without end"),
        ("{" * 60 + "}" * 60, "nests more than"),
        (r"\sqrt" * 3000 + " x", "commands"),
        ("x" * 30_000, "longer than"),
    ],
    ids=["loop", "doubling", "braces", "run", "length"],
)
def test_limits(tex, message):
    with pytest.raises(TexError, match=message):
        TEX.mathml(tex, True)


@pytest.mark.parametrize(
    ("macros", "name", "message"),
    [
        ({"a": r"\b", "b": r"\mathbff{x}"}, "b", r"did you mean '\mathbf'?"),
        ({"a": r"\b", "b": r"x\a"}, "a", "itself"),
        ({"R2": "x"}, "R2", "letters"),
        ({"a": r"\frac{1}{2"}, "a", "braces"),
    ],
)
def test_a_bad_macro_is_named(macros, name, message):
    with pytest.raises(MacroError) as caught:
        Typesetter(macros)
    assert caught.value.name == name
    assert message in caught.value.message


def test_only_rare_characters_need_the_full_font():
    assert "tb-math--full" not in TEX.mathml(" ".join(FORMULAS[:4]), True)
    assert "tb-math--full" in TEX.mathml(r"\mathfrak{g}", True)


PIECES = [
    *"{}{}[]^_&$#%~'x1 \n\\<é\0",
    "#1",
    "{align}",
    "{array}",
    r"\def",
    r"\let",
    r"\frac",
    r"\sqrt",
    r"\total",
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from([*REWRITES, *COMMANDS]), max_size=10).map("".join))
def test_any_text_gives_maths_or_a_located_error(tex):
    try:
        mathml = TEX.mathml(tex, True)
    except TexError as error:
        assert 0 <= error.offset < len(tex)
    else:
        assert parse(mathml).tag == "math"
        assert isinstance(TEX.plain(tex), str)
