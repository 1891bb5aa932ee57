"""Words: how they inflect, which are listed, and how they are found."""
