"""One module a feature of the format. Features do not import each other."""
