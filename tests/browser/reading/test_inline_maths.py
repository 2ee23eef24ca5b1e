"""A formula shows every digit, however it is squeezed."""

FORMULA = r"$\hat y = 257.2345 + 0.371234x - 1.24567 \times 5.5678 + \text{some more words}$"
WRAPPED = """[...document.querySelectorAll("math :is(mn, mi, mtext)")].filter((token) => {
    const range = document.createRange();
    range.selectNodeContents(token);
    return range.getClientRects().length > 1;
}).map((token) => token.textContent)"""


def test_no_number_wraps_inside_itself(serve, new_tab):
    text = f"# A\n\nSo {FORMULA}. And {FORMULA} too.\n\n| a | b |\n|---|---|\n| {FORMULA}, | ({FORMULA}) |"
    tab = new_tab(phone=True)
    tab.goto(serve({"docs/index.md": text}))
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.add_style_tag(content=".md-typeset :is(p, table) { width: 24px !important }")
    assert tab.evaluate(WRAPPED) == []
