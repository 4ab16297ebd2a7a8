#!/bin/sh
# Succeeds if the calls of a command reach the given runtimes, both with and without the shim.
# The trace is left in the file `trace`.
#   reaches.sh "NUMBER..." HOST ARGS...
set -eux
expected="reached $1"
shift
plain=$("$@")
test "$plain" = "$expected"
watched=$(hetcheck run --trace-file trace -- "$@")
test "$watched" = "$expected"
