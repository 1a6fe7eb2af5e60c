"""The compiled game. It imports nothing from the folder above, whose edits so cost no recompiling."""
