"""Sentences with phrases, in both directions, by walking the sentence network."""
