from pathlib import Path

import pytest

COURSE = Path(__file__).with_name("course")
PALETTE = [
    {"media": f"(prefers-color-scheme: {name})", "scheme": scheme, "toggle": {"icon": icon, "name": name}}
    for name, scheme, icon in [
        ("light", "default", "material/sun-angle"),
        ("dark", "slate", "material/moon-full"),
    ]
]


@pytest.fixture(scope="module")
def files():
    return {
        str(path.relative_to(COURSE)): path.read_bytes() for path in COURSE.rglob("*.*") if path.is_file()
    }


@pytest.fixture(scope="module")
def site(serve, files):
    return serve(files, theme={"palette": PALETTE})


@pytest.fixture(scope="module")
def instant_site(serve, files):
    return serve(files, instant=True)


@pytest.fixture(params=["site", "instant_site"])
def either_site(request):
    """With and without the theme's instant navigation."""
    return request.getfixturevalue(request.param)
