"""Word inflection learned from a UniMorph table. docs/learning.md explains the method."""

from clausefst.learn.model import Explanation, Model, WordAnalysis, WordInflection
from clausefst.learn.storage import load_model, save_model
from clausefst.learn.training import learn

__all__ = [
    "Explanation",
    "Model",
    "WordAnalysis",
    "WordInflection",
    "learn",
    "load_model",
    "save_model",
]
