"""Wrong: takes the number that is furthest from zero."""

input()
sizes = [abs(int(word)) for word in input().split()]
print(sizes.index(max(sizes)) + 1)
