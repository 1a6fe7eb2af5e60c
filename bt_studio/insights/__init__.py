"""Understanding a tree: simplifying it, and what each branch is worth."""
