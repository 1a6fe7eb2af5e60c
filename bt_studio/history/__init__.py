"""Finding, comparing and binning runs."""
