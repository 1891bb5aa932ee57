"""Clause tables."""
