"""Tools for people who write grammars: a module or a package for each.

`tracing`, `reachability` and `notation` are what they share.
"""
