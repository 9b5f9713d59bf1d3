# What a solver must get, beyond what its folder promises.
wrong_answer/overflows.py:
  score: 30
  secret/1-small:
    permitted: [AC]
