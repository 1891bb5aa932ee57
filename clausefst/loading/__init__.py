"""From a language's name and a user's files to a grammar, through the cache."""
