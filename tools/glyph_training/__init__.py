"""Trains the glyph model: `python -m tools.glyph_training`. See docs/glyph-model.md."""
