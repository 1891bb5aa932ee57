"""From a grammar's definitions to its machines. Only `compiled` is light to import."""
