"""Analysis and inflection of long runs, compiled by Numba. Tests hold it equal to the plain code.

Only `gate` is light to import.
"""
