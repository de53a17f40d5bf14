"""Boards and answers are described as figures in cell widths, then painted through a mesh."""
