"""A project's library of named trees."""
