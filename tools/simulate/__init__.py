"""Simulated photos and pen strokes, for tests and benchmarks."""
