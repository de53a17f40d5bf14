"""What a puzzle and its answer are made of: the board, tokens, places and marks."""
