"""The status page and the health checks."""
