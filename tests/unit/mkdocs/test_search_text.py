"""What is cut before Material's search reads a page."""

import pytest

from tierbook.mkdocs.search import searchable


@pytest.mark.parametrize(
    ("html", "left"),
    [
        ("<p>a <em>b</em> <math><mi>x</mi></math> <code>c</code></p>", "<p>a b x <code>c</code></p>"),
        ('a<div id="d" data-search-exclude><div>b</div>c</div>d', "ad"),
        ('a<span data-search-exclude="">b</span><a title="1 > 0">c</a>', "ac"),
        ("a<svg><svg><text>1</text></svg></svg>b", "ab"),
        ('<h2 id="h">a<a class="headerlink" href="#h">¶</a></h2>', '<h2 id="h">a</h2>'),
        ('<span title="no data-search-exclude here">a</span>', "a"),
        ("<h2 data-search-exclude>a</h2><aside>b</aside>", "<h2 data-search-exclude>a</h2><aside>b</aside>"),
    ],
)
def test_only_what_search_needs_is_left(html, left):
    assert searchable(html) == left
