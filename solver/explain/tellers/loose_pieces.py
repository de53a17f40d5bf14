"""Pieces that fill a frame."""

PIECE_TELLERS: dict[str, str] = {}
CUT_TELLERS: dict[str, str] = {}
