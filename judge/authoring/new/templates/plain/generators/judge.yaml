version: 2
solver: accepted/sum.cpp
# Made on demand. After a change, `judge generate` pins the new hashes in judge.lock.
tests:
  secret/3-longest:
    generator: random_list.py
    args: [10000, 1]
# The random inputs that `judge stress` tries.
stress:
  - generator: random_list.py
    args: ["{size}", "{seed}"]
    size: [1, 10000]
