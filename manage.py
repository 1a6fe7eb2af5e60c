#!/usr/bin/env python
from bt_studio.cli import main

if __name__ == "__main__":
    main()
