"""Libraries as reference managers export them."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tierbook.course.sources import read_bibliography
from tierbook.course.words import Words
from tierbook.syntax.features.citations.style import reference, short_name
from tierbook.syntax.page.html import text_of

OTHERS = """
@string{j = {Old name}}
@string{j = {Journal of Springs}}
@book{Whole, title = {Collected}, editor = {Li, Bo}, publisher = {Coil}, address = {Bonn}, year = 2001}
@xdata{press, publisher = {Coil}}
@book{one, title = {One}}
"""
REFERENCES = {
    "author={Anna de la Tour Verte}, title={Coils}, crossref={whole}": (
        "Anna de la Tour Verte, “Coils”, Collected, Bo Li (ed.), Bonn: Coil, 2001."
    ),
    "author={family=Roe, given=Ann, prefix=van}, title={A}, subtitle={B}, edition={2}, pagetotal={xii+345}": (
        "Ann van Roe, A. B, 2nd edition."
    ),
    "author={King, Jr., Al and {A and B}}, title={A}, xdata={press}": "Al King Jr. and A and B, A, Coil.",
    r"title={A}, howpublished={\url{https://a.org/~roe}}": "A, https://a.org/~roe.",
    r"title={A}, note={\href{https://a.org}{the site}}": "A, the site.",
    "title={A}, journal=jacm, doi={10.1/x}, doi={10.1/x}": "“A”, Journal of the ACM, doi:10.1/x.",
    r"title={A}, journal=j # {\ }, volume=3, number=2": "“A”, Journal of Springs 3(2).",
    r"title={The ``quoted'' {\TeX}book and \LaTeX}": "The “quoted” TeXbook and LaTeX.",
    r"title={\texttt{lme4}: p {\textless} 5 in {\em E.~coli}}": "lme4: p < 5 in E. coli.",
    r"title={\mine{Kept} \ours \enquote{too}}": "Kept ours “too”.",
    r"title={M{\"u}ller \& Mu\~{n}oz: 5\% of $\alpha$}": "Müller & Muñoz: 5% of α.",
    r"title={Planck}, journal={\aap}, note={\footnote}": "“Planck”, Astronomy & Astrophysics.",
    "title={A}, url={https://a.org/x{\\_}y}, urldate={2021-03-04}": "A, a.org (visited on 2021-03-04).",
    "title={A}, type={phdthesis}, school={MIT}, keywords={x}, keywords={y}": "A, PhD thesis, MIT.",
    "title={A}, edition={21}": "A, 21st edition.",
    "title={A}, edition={11}": "A, 11th edition.",
    "entryset={one, whole}": "One. Bo Li (ed.), Collected, Bonn: Coil, 2001.",
}
OUT = SimpleNamespace(words=Words())


@pytest.mark.parametrize("fields", REFERENCES)
def test_a_reference_keeps_every_word(fields):
    bibliography = read_bibliography(f"{OTHERS}@misc{{a, {fields}}}".encode(), "sources.bib")
    assert "a" not in bibliography.faults
    assert text_of(reference(bibliography.sources["a"], OUT)) == REFERENCES[fields]


def test_an_address_loses_its_escapes_and_a_page_total_its_front_matter():
    source = read_bibliography(rb"@book{a, url={https://a.org/{~}x{\_}y}, pagetotal={xii+345}}", "").sources[
        "a"
    ]
    assert 'href="https://a.org/~x_y"' in reference(source, OUT) and source.page_total == 345


def test_only_a_cited_entry_can_fail_the_build(course):
    library = "@book{a, title={A}}\n@misc{empty,\n}\n"
    library += "@book{b, title = {B}\n year = 1}\nstray = {x}\n@book{a2, title={A}}"
    course.write({"sources.bib": library, "docs/index.md": "[S:a] [S:a2]"}).build()
    assert course.write({"docs/index.md": "[S:empty]"}).problems() == [
        "sources.bib:2: the entry 'empty' has no title; add one"
    ]


NAMES = "author editor title subtitle journal note url doi edition crossref xdata entryset"
NAMES += " howpublished pagetotal eprint"
TEX = st.sampled_from(
    [
        *"{}\\$~,=#%&^_ a1[]<\"'",
        " and ",
        "family=",
        "{}",
        "https://",
        "http://[",
        "\ufdd0",
        "\\\\",
        "\\begin{a}",
        "\\item",
    ]
    + [
        rf"\{name}"
        for name in [
            "href",
            "url",
            "footnote",
            "frac",
            "sqrt",
            "verb",
            "input",
            "emph",
            "c",
            "v",
            "enquote",
            "cite",
            "section",
            "textcolor",
        ]
    ]
)
FIELDS = st.dictionaries(st.sampled_from(NAMES.split()), st.lists(TEX, max_size=12).map("".join), max_size=4)


@settings(max_examples=500)
@given(FIELDS)
def test_any_entry_reads_without_a_traceback_or_markup_of_its_own(fields):
    entry = "@book{a," + ",".join(f"{name}={{{text}}}" for name, text in fields.items()) + "}"
    for source in read_bibliography(entry.encode(), "sources.bib").sources.values():
        html = reference(source, OUT)
        assert html.count("<") == 2 * (html.count("<a ") + html.count("<cite>"))
        assert "\n" not in short_name(source, OUT.words)
