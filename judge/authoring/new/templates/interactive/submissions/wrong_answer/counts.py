"""Wrong: counts upward, and so runs out of guesses."""

for guess in range(1, 11):
    print(guess, flush=True)
    if input() == "correct":
        break
