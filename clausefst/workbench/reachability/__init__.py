"""Which rows of a grammar some verb and bundle can reach. Audit and coverage build on this."""
