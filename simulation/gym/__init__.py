"""Gymnasium's environments as games, built on the kit. Only `world` imports Gymnasium."""
