import os

import pytest
from hypothesis import settings
from support.courses import TinyCourse
from support.showcase import built_course  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# No test asks another host for a package by accident. Those that need real wheels get their folder back.
os.environ["TIERBOOK_TEST_WHEELS"] = os.environ.pop(
    "TIERBOOK_WHEELS", os.environ.get("TIERBOOK_TEST_WHEELS", "")
)
os.environ["TIERBOOK_DISTRIBUTION"] = "file:///no-distribution/"


@pytest.fixture
def course(tmp_path):
    return TinyCourse(tmp_path / "course")
