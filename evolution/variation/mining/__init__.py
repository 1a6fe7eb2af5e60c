"""Frequent subtrees: induced, ordered patterns whose terminals are all leaves, as in FREQT."""
