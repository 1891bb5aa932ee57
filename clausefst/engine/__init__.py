"""Generation, analysis and tables."""
