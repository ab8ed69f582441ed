#!/usr/bin/env python3
"""The `spiderweb` command, for use in a checkout."""

from spider_site.cli import main

if __name__ == "__main__":
    main()
