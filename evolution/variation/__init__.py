"""Ways to change a tree's structure and numbers, which searches share."""
