"""The compiled game. It imports nothing from the folder above, whose edits so cost no recompiling.

Numba optimises a kernel again for each layer of calls above it. So the thin layers between the engine and the
large kernels are `generic_kernel`s, which are merged before that, and that nearly halves the compiling.
"""
