"""Stored round robins: their pages, API and replays."""
