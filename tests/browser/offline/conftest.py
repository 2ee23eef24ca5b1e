import shutil

import pytest
from support.courses import TinyCourse
from support.offline import PagesHost

PAGE = """
# {title}

Edition {edition} has $x^2$, a [term](term:) and ![a picture](../picture.svg).

[Home](../index.md), [first](first.md), [second](<zweite größe.md>)

```python run id={title}
import json
print(open("data/table.csv").read())
```
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{edition}0" height="10"/>'


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """Three published versions of one course, by number. A page is added in the second."""
    course, sites = TinyCourse(tmp_path_factory.mktemp("editions")), {}
    for edition in (1, 2, 3):
        files = {
            "docs/index.md": "# Home\n\n$x$ [first](part/first.md)\n",
            "docs/glossary.md": f"# Glossary\n\nterm\n:   Meaning {edition}.\n",
            "docs/part/index.md": "---\nchapter: 1\n---\n# Part\n",
            "docs/part/first.md": PAGE.format(title="First", edition=edition),
            "docs/part/zweite größe.md": PAGE.format(title="Second", edition=edition),
            "docs/picture.svg": PICTURE.format(edition=edition),
            "docs/data/table.csv": f"table {edition}",
            "docs/data/large.bin": bytes([edition]) * 3_000_000,
        }
        if edition > 1:
            files["docs/new.md"] = "# New\n\n![a picture](picture.svg)\n"
        course.write(files).build()
        sites[edition] = shutil.copytree(course.site, course.root / f"edition-{edition}")
    return sites


@pytest.fixture
def pages():
    host = PagesHost()
    yield host
    host.close()


@pytest.fixture
def reader(browser, pages):
    """A tab that keeps the browser's own cache, which the `tab` fixture's routing turns off."""
    context, faults = browser.new_context(), []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("request", lambda request: request.url.startswith(pages.origin) or faults.append(request.url))
    yield context.new_page()
    context.close()
    assert [fault for fault in faults if not fault.startswith(("blob:", "data:"))] == []
