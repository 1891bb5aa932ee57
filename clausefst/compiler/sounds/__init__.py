"""Patterns and rewrite rules, as transducers."""
