"""Analysis: from a typed sentence to its readings."""
