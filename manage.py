#!/usr/bin/env python
"""The `cccj` command, run from a checkout."""

from cccj.cli import main

if __name__ == "__main__":
    main()
