"""Reads what a drawn graph holds, and puts it on a grid."""
