"""Exits with 42 if standard input is one number from 1 to 1000, and with 43 if not."""

import re
import sys

if not re.fullmatch(rb"([1-9][0-9]{0,2}|1000)\n", sys.stdin.buffer.read()):
    print("expected one line with an integer from 1 to 1000", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
