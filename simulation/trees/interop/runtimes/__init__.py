"""Trees in other engines: a runtime for each language, the data that they read, and starter files."""
