#!/bin/sh
absolute() { case $1 in /*) printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac }
input=$(absolute "$1") answer=$(absolute "$2") feedback=$(absolute "$3")
shift 3
set -- "$input" "$answer" "$feedback" "$@"
