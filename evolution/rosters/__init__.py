"""From a map of personalities to a few bots that a game can ship."""
