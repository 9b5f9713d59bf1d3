version: 2
solver: accepted/sum.cpp
# Made on demand. After a change, `judge generate` pins the new hashes in judge.lock.
tests:
  secret/1-small/random:
    generator: random_list.py
    args: [10000, "{seed}", 1000]
    count: 3
  secret/2-large/random:
    generator: random_list.py
    args: [10000, "{seed}"]
    count: 3
# An included test counts in both groups, but is run only once.
include:
  secret/2-large: [secret/1-small]
# The random inputs that `judge stress` tries.
stress:
  - generator: random_list.py
    args: ["{size}", "{seed}"]
    size: [1, 10000]
