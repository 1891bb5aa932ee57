"""Whole transducers for other tools."""
