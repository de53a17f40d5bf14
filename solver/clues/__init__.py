"""The kinds of clue that a genre may print."""
