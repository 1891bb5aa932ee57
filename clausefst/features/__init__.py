"""Feature variables, bundles and conditions on them."""
