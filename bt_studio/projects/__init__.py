"""Projects, their members, and how people sign in."""
