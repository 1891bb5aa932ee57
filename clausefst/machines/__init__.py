"""Transducers as flat arrays, and the walks over them that need no Pynini."""
