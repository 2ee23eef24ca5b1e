import matplotlib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tierbook.kernel.display import BACKEND
from tierbook.kernel.outputs import MOST_BLOCKS
from tierbook.kernel.plain_data import NotPlain, as_source, define
from tierbook.kernel.protocol import handle

PLOT = "from tierbook.plot import Plot\nplot = Plot(x_label='Load').points([1, 2], [3, 4])\n"
PYPLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2], [3, 4])\n"


@pytest.fixture(autouse=True)
def backend():
    matplotlib.use(BACKEND)


def run(source, **options):
    return handle({"action": "exercises.run", "code": {"reader": source}, **options})


def rich(method, result):
    return f"class Rich:\n    def {method}(self, **options): return {result!r}\nRich()"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (PYPLOT + "print(1, end='')\nplt.show()\nprint(2)", ["1\n", "drawing", "2\n"]),
        (PYPLOT + "plt.show()\nplt.plot([5, 1]);", ["drawing", "drawing"]),
        (PYPLOT + "figure = plt.gcf()\nfigure.show()\nplt.show()\nfigure", ["drawing", "drawing"]),
        (PYPLOT + "display(plt.gcf())", ["drawing"]),
        (PYPLOT + "plt.xlabel('x')", ["drawing"]),
        (PYPLOT + "1 / 0", ["drawing"]),
        (PLOT + "plot.show()\nplot", ["drawing"]),
        (PLOT + "plot;  # hidden", []),
        ("'é;'", ["'é;'\n"]),
        ("'é';", []),
        ("display(1, 'a')\n2", ["1\n'a'\n2\n"]),
        ("import pandas\npandas.DataFrame({'a': [1]})", ["html"]),
        ("import pandas\npandas.DataFrame.__name__", ["'DataFrame'\n"]),
        (rich("_repr_latex_", "$x$"), ["tex"]),
        (rich("_repr_png_", b"\x89PNG"), ["html"]),
        (rich("_repr_mimebundle_", {"text/html": "<b>1</b>"}), ["html"]),
        (rich("_repr_html_", "<b>1</b>").removesuffix("()"), ["&lt;class '__main__.Rich'>\n"]),
    ],
)
def test_what_a_cell_shows_and_in_what_order(source, shown):
    assert [block.get("printed") or next(iter(block)) for block in run(source)["blocks"]] == shown


def test_endless_plots_are_cut():
    ran = run(PLOT + "for n in range(10**4): plot.show()")
    assert (len(ran["blocks"]), ran["cut"]) == (MOST_BLOCKS, True)


@pytest.mark.parametrize(
    ("source", "check"),
    [
        (PYPLOT + "plt.xlabel('Load')\nplt.show()", "assert plt.gca().get_xlabel() == 'Load'"),
        (PYPLOT, "assert list(plots[0].axes[0].lines[0].get_ydata()) == [3, 4]"),
        (PLOT + "plot", "assert (plots[0].x_label, plots[0].series[0].y) == ('Load', [3, 4])"),
        ("import pandas\npandas.DataFrame({'a': [1]})", "assert list(displayed[-1].columns) == ['a']"),
    ],
)
def test_a_check_sees_what_was_shown(source, check):
    def verdict(reader):
        code = {"reader": reader, "check": check}
        return handle({"action": "exercises.check", "code": code, "kept": []})["verdict"]

    assert (verdict(source), verdict("import matplotlib.pyplot as plt")) == ("correct", "incorrect")


def test_settings_of_libraries_end_with_the_run():
    shown = "import pandas, matplotlib as m\n"
    shown += "print(pandas.get_option('display.precision'), m.rcParams['lines.marker'])"
    run(f"{shown}\npandas.set_option('display.precision', 2)\nm.rcParams['lines.marker'] = 'o'\nm.use('agg')")
    assert run(shown)["output"] == "6 None\n"
    assert len(run(PYPLOT + "plt.show()")["blocks"]) == 1


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("import torch", {"key": "advice.lacking", "values": {"name": "torch"}}),
        ("import nmupy", {"key": "advice.module_spelling", "values": {"name": "numpy"}}),
        ("import json.coder", {"key": "advice.module", "values": {}}),
        (
            "try: import torch\nexcept ImportError: raise ImportError('Use pip.') from None",
            {"key": "advice.lacking", "values": {"name": "torch"}},
        ),
        ("!pip install torch", {"key": "advice.magic", "values": {}}),
    ],
)
def test_a_missing_module_gets_true_advice(source, advice):
    assert run(source)["raised"]["advice"] == advice


def test_an_earlier_part_runs_only_when_it_is_used():
    def after(earlier, source, **options):
        return run(source, earlier=[{"role": "part 1", "source": earlier, "replies": []}], **options)

    assert after("print('unseen')\nx = 2", "def f(): return x\nf()")["output"] == "2\n"
    assert after("x = 1 / 0", "x = 3\nx")["output"] == "3\n"
    assert after("x = 1 / 0", "1", builds_on=True)["raised"]["earlier"]
    assert "part 1, line 1, in f" in after("def f(): 1 / 0", "f()")["raised"]["traceback"]


leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@given(
    st.recursive(leaves, lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner))
)
def test_plain_data_arrives_as_it_left(value):
    assert repr(define({"x": as_source(value)})["x"]) == repr(value)


def test_other_data_is_refused():
    endless = []
    endless.append(endless)
    for value in (len, [object()], endless, "x" * 200_000):
        with pytest.raises(NotPlain):
            as_source(value)
