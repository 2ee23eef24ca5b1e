import pytest

from tierbook.course.sources import read_bibliography

GOOD = "@book{good,\n  title = {Good},\n}\n"


def test_fields_are_read_as_bibtex_reads_them():
    bibliography = read_bibliography(
        b"""\xef\xbb\xbf% Write to someone@example.org\r
@String{press = "Spring" # "er"}\r
@comment{anything}\r
% @book{old, title = {Old}}\r
@Book{49, TITLE = "A {"}b{"} " # {c,\r
   d}, publisher = press, month = jan, year = 2023, % a remark\r
% note = {gone},\r
}""",
        "sources.bib",
    )
    assert bibliography.faults == {}
    assert list(bibliography.sources) == ["49"]
    assert bibliography.sources["49"].fields == {
        "title": 'A {"}b{"} c, d',
        "publisher": "Springer",
        "month": "Jan",
        "year": "2023",
    }


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [
        ("@book{good,\n title = {Again}}", 4, "duplicate key 'good', first on line 1"),
        ("@book{a,\n title = {A}\n year = {1}}", 5, "put a comma after it"),
        ("@book{a,\n title = {A,\n year = {1}}", 4, "the entry 'a' is broken"),
        ("@book{a,\n title {A}}", 4, "the entry 'a' is broken"),
        ("@book{a,\n title = {A}, title = {B}}", 5, "'title' is given twice"),
        ("@book{a,\n title = {A},\n pagetotal = {many}}", 6, "whole number"),
        ("@book{a,\n title = Two words}", 5, "put braces round it"),
        ("@book{a,\n year = 1}", 4, "has no title"),
        ("@book{,\n title = {A}}", 4, "needs a key"),
        ("book{a,\n title = {A}}", 4, "outside any entry"),
        ("@book{a,\n title = {A}},\n year = {1}}", 6, "outside any entry"),
    ],
)
def test_a_broken_entry_has_its_line_and_spares_the_others(entry, line, cause):
    bibliography = read_bibliography(f"{GOOD}{entry}\n{GOOD.replace('good', 'last')}".encode(), "sources.bib")
    [[problem]] = bibliography.faults.values()
    assert (problem.location.line, cause in problem.message) == (line, True), problem
    assert {"good", "last"} <= bibliography.sources.keys()


def test_another_encoding_is_named():
    [problem] = read_bibliography((GOOD + "% café").encode("latin-1"), "sources.bib").faults[""]
    assert str(problem) == "sources.bib:4: the file is not UTF-8; save it with the encoding UTF-8"
