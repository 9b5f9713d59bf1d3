"""Talks to the submission, then exits with 42 to accept it or with 43 to reject it."""

import contextlib
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

MOST_GUESSES = 10

input_file, _answer_file, feedback_folder = map(Path, sys.argv[1:4])


def reject(reason: str) -> NoReturn:
    (feedback_folder / "judgemessage.txt").write_text(reason)
    sys.exit(43)


def read_guess() -> int:
    # A submission may send any bytes, and a line of any length.
    line = sys.stdin.buffer.readline(100).strip()
    if not re.fullmatch(rb"[1-9][0-9]*", line) or int(line) > 1000:
        reject(f"expected a guess from 1 to 1000, found {line[:30]!r}")
    return int(line)


def reply(word: str) -> None:
    # Unbuffered, and no fault of ours if the submission has ended.
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{word}\n".encode())


number = int(input_file.read_text())
for _ in range(MOST_GUESSES):
    guess = read_guess()
    if guess == number:
        reply("correct")
        if sys.stdin.buffer.read(100).strip():
            reject("more output after the right guess")
        sys.exit(42)
    reply("higher" if number > guess else "lower")
reject(f"{number} was not found in {MOST_GUESSES} guesses")
