"""Prints a random input:  random_list.py COUNT SEED [LARGEST]."""

import random
import sys

count, seed = map(int, sys.argv[1:3])
largest = int(sys.argv[3]) if len(sys.argv) > 3 else 10**9
generator = random.Random(seed)
print(count)
# Only random() is promised to give the same values in every version of Python.
print(*(int(generator.random() * (2 * largest + 1)) - largest for _ in range(count)))
