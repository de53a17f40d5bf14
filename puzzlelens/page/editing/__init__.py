"""Changes that a person makes to a puzzle or to their own work on it."""
