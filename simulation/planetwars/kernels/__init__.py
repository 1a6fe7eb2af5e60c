"""All that runs during a turn. Numba compiles it here, and an exported bot runs it as plain Python."""
