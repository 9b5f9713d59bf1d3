#!/bin/sh
# Presents a testlib validator, which exits with 0 for a valid input, as an ICPC input validator.
sh "$(dirname "$0")/validator/start" "$@" || exit 43
exit 42
