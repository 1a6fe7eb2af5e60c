"""Our own method: rule lists, raced on shared seeds."""
