"""Many runs as one experiment: its design, what is measured of each trial, and the statistics."""
