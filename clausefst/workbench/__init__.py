"""Tools for people who write grammars."""
