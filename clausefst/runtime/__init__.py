"""Generation, analysis and tables over a compiled grammar."""
