import os
import shutil

import pytest


def all_is_demanded():
    """`CI` cannot be the switch, as it is set on every fork too."""
    return bool(os.environ.get("PUZZLELENS_REQUIRE_ALL"))


def lacking(reason):
    (pytest.fail if all_is_demanded() else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is not installed")
