"""What the genres' checkers share. No model is built from any of it."""
