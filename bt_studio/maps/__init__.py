"""Users' own maps."""
