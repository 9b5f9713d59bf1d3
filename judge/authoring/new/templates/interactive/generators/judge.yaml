version: 2
solver: accepted/halves.py
# Made on demand. After a change, `judge generate` pins the new hashes in judge.lock.
tests:
  secret/3-random:
    generator: random_number.py
    args: ["{seed}"]
    count: 3
# The random inputs that `judge stress` tries.
stress:
  - generator: random_number.py
    args: ["{seed}"]
