"""A game whose import ends its process, as a bad native library can."""

import os

os._exit(3)
