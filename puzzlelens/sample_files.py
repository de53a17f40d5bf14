"""The project's own puzzles."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
SAMPLES = _PACKAGE / "samples" if (_PACKAGE / "samples").is_dir() else _PACKAGE.parent / "samples"
"""Inside an installed package, and beside it in a checkout."""


def sample_files() -> list[Path]:
    """Photos first, then booklets, prints and typed files."""
    suffixes = (".jpg", ".pdf", ".png", ".toml")
    return [path for suffix in suffixes for path in sorted(SAMPLES.rglob(f"*{suffix}"))]
