#!/bin/sh
# Presents a testlib checker, an interactor or both as an ICPC output validator.
here=$(dirname "$0")
input=$1 answer=$2 output=$3/output.txt message=$3/judgemessage.txt

# Returns if a program that exited with $1 accepted. Otherwise ends with its verdict.
settle() {
    # A runtime's exit code for an uncaught exception is testlib's for a wrong answer.
    if [ "$1" != 0 ] && grep -Eq '^(Traceback \(most recent|Exception in thread)' "$message"; then
        exit 1
    fi
    # Part of a test's points has no counterpart here, and must not pass for all of them.
    if [ -e "$here/scored" ] && grep -Eq '^(partially correct|points )' "$message"; then exit 1; fi
    if grep -q '^partially correct' "$message"; then exit 43; fi
    case $1 in
    0) ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7)
        if grep -Eq '^points 0*\.?0*( |$)' "$message"; then exit 43; fi
        grep -Eq '^points [0-9]' "$message" || exit 1
        ;;
    *) exit 1 ;;
    esac
}

if [ -d "$here/interactor" ]; then
    : >"$output"
    sh "$here/interactor/start" "$input" "$output" "$answer" 2>"$message"
    settle $?
    exec </dev/null >/dev/null # The submission may be waiting for the end of its input.
else
    cat >"$output" || exit 1
fi
if [ -d "$here/checker" ]; then
    sh "$here/checker/start" "$input" "$output" "$answer" 2>"$message"
    settle $?
fi
rm -f "$output"
exit 42
