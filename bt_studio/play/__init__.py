"""Games that people play and direct in the browser."""
