import os
import signal
from pathlib import Path

import pytest

from tests.programs import program

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# A shell starts background jobs with Ctrl+C ignored, and the tests that press it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's pages and photos, which are not part of the project."""
    if not SHARED_DATA.is_dir():
        reason = "the third-party test data is not in ../shared/data"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED_DATA


@pytest.fixture(scope="session")
def tesseract():
    return program("tesseract")
