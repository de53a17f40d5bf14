import signal
from pathlib import Path

import pytest

from tests.programs import lacking, program

SHARED = Path(__file__).resolve().parents[2] / "shared"

# A shell starts background jobs with Ctrl+C ignored, and the tests that press it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    for item in items:
        if not {"shared_data", "shared_cases", "browser"}.isdisjoint(item.fixturenames):
            item.add_marker("full")


def _shared(name):
    if not (SHARED / name).is_dir():
        lacking(f"the test files in ../shared/{name} are missing")
    return SHARED / name


@pytest.fixture(scope="session")
def shared_data():
    """Other people's pages and photos, which are not part of the project."""
    return _shared("data")


@pytest.fixture(scope="session")
def shared_cases():
    """Inputs that once gave a wrong result."""
    return _shared("cases")


@pytest.fixture(scope="session")
def tesseract():
    return program("tesseract")
