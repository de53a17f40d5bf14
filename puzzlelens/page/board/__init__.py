"""Describes a board, its tools and its views to the component that runs in the browser."""
