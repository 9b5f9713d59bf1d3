"""Prints a random input:  random_number.py SEED."""

import random
import sys

# Only random() is promised to give the same values in every version of Python.
print(int(random.Random(int(sys.argv[1])).random() * 1000) + 1)
