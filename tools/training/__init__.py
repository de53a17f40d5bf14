"""Trains the network: `python -m tools.training`. See docs/network.md."""
