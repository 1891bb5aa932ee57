"""From a grammar's definitions to its machines."""
