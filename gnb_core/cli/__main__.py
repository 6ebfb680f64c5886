"""`python -m gnb_core.cli` is the `gnb` command."""

import sys

from gnb_core.cli import main

if __name__ == "__main__":
    sys.exit(main())
