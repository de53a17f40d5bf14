"""Scanning, solving, checking and generating, as the API, the command line and the page all do them."""
