"""Errors whose message is fit to show a user as it stands."""


class PuzzleLensError(Exception):
    """The base of every error that the product raises on purpose."""


class InputError(PuzzleLensError):
    """A file or an option cannot be used. The message names the cause."""
