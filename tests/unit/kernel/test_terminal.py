import pytest
from hypothesis import given
from hypothesis import strategies as st

from tierbook.kernel.terminal import Terminal
from tierbook.syntax.page.html import TAG

PIECES = [
    "a",
    "bc",
    "<&",
    "\n",
    "\r",
    "\b",
    "\x1b[31m",
    "\x1b[0m",
    "\x1b[K",
    "\x1b[2K",
    "\x1b[38;5;21m",
    "\x1b[2J",
]


def shown(*writes):
    terminal = Terminal()
    for text in writes:
        terminal.write(text)
    return terminal


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("long line\rshort", "shortline"),
        ("long line\r\x1b[Kshort", "short"),
        ("a\r\nb", "a\nb"),
        ("ab\bc", "ac"),
        ("\x1b[?25l\x1b[2J\x1b]0;title\x07x\x07", "x"),
    ],
)
def test_text_is_as_on_a_terminal(printed, text):
    assert shown(printed).text == text


def test_colours_are_the_pages_own_and_text_stays_text():
    html = "".join(shown("\x1b[1;3", "2m<b>", "\x1b[22;38;2;250;9;9mx\x1b[m&").lines_as_html())
    assert html == (
        '<span style="font-weight:bold;color:var(--tb-right)">&lt;b></span>'
        '<span style="color:var(--tb-wrong)">x</span>&amp;'
    )


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join)))
def test_a_page_that_follows_the_news_shows_the_same_text(writes):
    terminal, lines, last = Terminal(), "", ""
    for text in writes:
        terminal.write(text)
        news = terminal.news()
        lines, last = lines + news["lines"], ("" if news["rewritten"] else last) + news["last"]
    assert TAG.sub("", lines + last) == TAG.sub("", "".join(terminal.lines_as_html()))
