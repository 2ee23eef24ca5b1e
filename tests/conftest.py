import pytest
from hypothesis import settings
from support.courses import TinyCourse
from support.showcase import built_course  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return TinyCourse(tmp_path / "course")
