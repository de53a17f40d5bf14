"""Reads the page's text: captions, headings and lists of words."""
