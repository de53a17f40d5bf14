"""Results as records, words, JSON, tables and pictures."""
