"""Right too, though its output differs from the answer where several numbers are largest."""

input()
numbers = list(map(int, input().split()))
print(len(numbers) - numbers[::-1].index(max(numbers)))
