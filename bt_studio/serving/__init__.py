"""What `bt-studio serve` runs: a web server and a supervised worker."""
