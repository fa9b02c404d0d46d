#!/usr/bin/env python
"""The `patchbay` command, for a checkout."""

from controlplane.cli import main

if __name__ == "__main__":
    main()
