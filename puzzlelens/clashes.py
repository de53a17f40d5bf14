"""Our `solver` and `vision` packages have names that a user's own files may have too."""

import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_clashes() -> None:
    """Python holds one module of each name, and taking the name would break the user's own imports."""
    home = Path(__file__).resolve().parents[1]
    for name in ("solver", "vision"):
        spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parents[1:2] != (home,):
            own = Path(spec.origin).parent if spec.submodule_search_locations else spec.origin
            raise ImportError(
                f"{own} hides the package {name!r} that Puzzle Lens needs; "
                f"rename it, for example to my_{Path(own).name}",
                name=name,
            )
