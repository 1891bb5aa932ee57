"""Compiles the sentence network."""
