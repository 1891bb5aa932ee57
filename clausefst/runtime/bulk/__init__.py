"""Analysis of many clauses at once, compiled by Numba. Tests hold it equal to `Analyzer`.

Only `gate` is light to import.
"""
