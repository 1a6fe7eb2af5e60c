"""The commands that evolve, play and measure trees."""
