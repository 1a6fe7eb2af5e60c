"""Workers, the queue and health."""
