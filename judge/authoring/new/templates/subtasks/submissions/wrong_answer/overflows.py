"""Right only on small numbers: the sum wraps round, as it would in a 32-bit integer."""

input()
print((sum(map(int, input().split())) + 2**31) % 2**32 - 2**31)
