"""Published puzzles, typed, with their solutions."""
