"""Defaults that the API, the command line and the page share. Cheap to import, for the sake of `--help`."""

from typing import Literal

Sparseness = Literal["easy", "medium", "sparse"]

TIME_LIMIT = 60.0
"""Seconds for each puzzle."""
