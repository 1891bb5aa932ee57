"""Word inflection learned from a UniMorph table. docs/learning.md explains the method."""

from clausefst.learn.model import Analysis, Explanation, Inflection, Model
from clausefst.learn.storage import load_model, save_model
from clausefst.learn.training import learn

__all__ = ["Analysis", "Explanation", "Inflection", "Model", "learn", "load_model", "save_model"]
