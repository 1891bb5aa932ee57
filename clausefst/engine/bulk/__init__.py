"""Kernels for long runs, which tests hold equal to the plain code.

Only `gate` and `drafts` are light to import.
"""
