import os
import shutil

import pytest


def lacking(reason):
    """Skip, unless everything is demanded. `CI` cannot be the switch, as it is set on every fork too."""
    (pytest.fail if os.environ.get("PUZZLELENS_REQUIRE_ALL") else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is not installed")
