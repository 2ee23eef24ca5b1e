"""Adapts math-core's MathML to our style sheet and fonts."""

import html
import re
from pathlib import Path

# scripts/assets/fonts.py cuts the small font to the same list.
CORE = frozenset(Path(__file__).with_name("core-characters.txt").read_text("utf-8"))
# More characters than this may not fit on a phone's line.
LONG = 14


def finish(mathml: str, display: bool) -> str:
    if "<menclose" in mathml:  # Chromium has no such element, so CSS draws it in every browser.
        mathml = re.sub(r'<mrow class="menclose-\w+"></mrow>', "", mathml)
        mathml = re.sub(r'<menclose notation="([^"]*)"', r'<mrow data-tb-enclose="\1"', mathml)
        mathml = mathml.replace("</menclose>", "</mrow>")
    # The style sheet keeps an author's hue, at a lightness that suits the page.
    mathml = re.sub(r'(<\w+ [^<>]*?)(?<=[";])color:#', r"\1--tb-hue:#", mathml)
    text = html.unescape(re.sub("<[^>]*>", "", mathml))
    classes = "tb-math"
    if not CORE.issuperset(text):
        classes += " tb-math--full"
    if not display and len(text) > LONG:
        classes += " tb-math--long"
    return f'<math class="{classes}"{mathml.removeprefix("<math")}'
