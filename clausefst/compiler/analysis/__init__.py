"""The machines that only analysis needs, compiled on first use."""
